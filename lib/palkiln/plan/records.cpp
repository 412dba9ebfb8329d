// A log is a list of records. Each is a file's path, the hash of its contents and the `-o` of the
// run that wrote it, as texts that stand after their lengths. For a frame, a cell or a variant,
// the last text goes on with a zero byte and the name of its source.

#include "palkiln/plan/records.h"

#include <algorithm>
#include <bit>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/process.h"
#include "palkiln/sources/real_paths.h"

namespace palkiln {
namespace {

// The logs of commands are spread over 256 folders. Whoever adds a log to one removes those whose
// outputs are gone, so that the cache does not grow for ever.
void remove_dead_logs(const Path& folder) {
  for (const FolderEntry& entry : list_folder(folder)) {
    const Bytes start = read_file_part(folder / entry.name, 0, 1 << 15);
    if (!start.empty() && !is_folder(folder_part(ByteReader(start).counted_text("path"))))
      remove_file(folder / entry.name);
  }
}

}  // namespace

// A large file goes a part at a time, so that it costs no memory.
std::string hash_file(const Path& path) {
  constexpr std::size_t kPart = std::size_t{16} << 20;
  return in_context(path.generic_string(), [&] {
    if (const Bytes start = read_file_part(path, 0, kPart); start.size() < kPart)
      return content_hash(start);
    std::uint64_t offset = 0;
    return content_hash_of_parts(
        [&] { return read_file_part(path, std::exchange(offset, offset + kPart), kPart); });
  });
}

Records::Records(const Path& project_file, std::string output) : output_(std::move(output)) {
  if (project_file.empty()) return;
  project_log_ =
      state_folder(project_file.parent_path()) / (project_file.filename().string() + ".written");
  base_ = (real_path(project_file.parent_path() / ".") / "").generic_string();
}

Path Records::file_for(const std::string& folder) const {
  if (!project_log_.empty()) return project_log_;
  const Path cache = user_cache_folder();
  const std::string hash = content_hash(as_bytes(folder));
  return cache.empty() ? Path()
                       : cache / "palkiln" / "written" / hash.substr(0, 2) / hash.substr(2);
}

std::string Records::log_key(const std::string& path) const {
  return std::string(project_log_.empty() ? folder_part(path) : "");
}

Records::Log& Records::log_for(const std::string& path, bool loads) {
  const std::string folder = log_key(path);
  Log& log = logs_[folder];
  if (loads && !std::exchange(log.is_loaded, true)) load(file_for(folder), log);
  return log;
}

void Records::load(const Path& file, Log& log) const try {
  const Bytes bytes = read_file(file);
  for (ByteReader in(bytes); in.remaining() > 0;) {
    std::string path = in.counted_text("path");
    if (!base_.empty()) path = (Path(base_) / path).lexically_normal().generic_string();
    Record record{in.counted_text("hash"), in.counted_text("output")};
    if (const std::size_t end = record.output.find('\0'); end != std::string::npos) {
      record.cut_from = record.output.substr(end + 1);
      record.output.resize(end);
    }
    // Each run of a batch adds the same records again.
    const auto [first, last] = log.records.equal_range(path);
    if (first == last || std::prev(last)->second != record)
      log.records.emplace_hint(last, std::move(path), std::move(record));
  }
} catch (const Error&) {
  return;  // There is none, or its last record was cut short.
}

Bytes Records::encode(const std::string& path, const Record& record) const {
  ByteWriter out;
  out.counted_text(path.starts_with(base_) ? path.substr(base_.size())
                                           : path_from(base_, path).generic_string());
  out.counted_text(record.hash);
  out.counted_text(record.cut_from.empty() ? record.output
                                           : record.output + '\0' + record.cut_from);
  return out.finish();
}

bool Records::names(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const auto [first, last] = log_for(path, true).records.equal_range(path);
  return first != last && std::prev(last)->second.output == output_;
}

bool Records::holds(const std::string& path, const std::string& hash) {
  const std::scoped_lock lock(mutex_);
  const auto [first, last] = log_for(path, true).records.equal_range(path);
  return std::any_of(first, last, [&](const auto& row) {
    return row.second.hash == hash && row.second.output == output_;
  });
}

std::string Records::cut_from(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const auto [first, last] = log_for(path, true).records.equal_range(path);
  if (first == last || std::prev(last)->second.output != output_) return {};
  return std::prev(last)->second.cut_from;
}

std::vector<std::string> Records::parts_in(const std::string& folder) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> paths;
  for (const auto& [path, record] : log_for(folder, true).records) {
    // A file's last record counts.
    if (!paths.empty() && paths.back() == path) paths.pop_back();
    if (record.output == output_ && !record.cut_from.empty()) paths.push_back(path);
  }
  return paths;
}

void Records::announce(const std::string& path, const std::string& hash,
                       const std::string& cut_from) try {
  const Bytes bytes = encode(path, {hash, output_, cut_from});
  const std::scoped_lock lock(mutex_);
  Log& log = log_for(path, !project_log_.empty());
  if (open_log_ != &log) {
    const Path file = file_for(log_key(path));
    if (file.empty()) return;
    if (!std::exchange(log.has_changed, true))
      log.old_size = file_status(file).value_or(FileStatus{}).size;
    append_ = open_to_append(file);
    open_log_ = &log;
  }
  append_(bytes);
} catch (const Error&) {
  return;  // Without its record a file is copied aside before it is replaced, so nothing is lost.
}

void Records::note(const std::string& path, const std::string& hash) {
  if (project_log_.empty()) return;  // A command asks about no file twice.
  const std::scoped_lock lock(mutex_);
  Log& log = log_for(path, true);
  log.records.erase(path);
  log.records.emplace(path, Record{hash, output_});
}

std::vector<std::string> Records::paths() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> paths;
  for (const auto& [path, record] : log_for({}, true).records) {
    if (paths.empty() || paths.back() != path) paths.push_back(path);
  }
  return paths;
}

void Records::forget(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  Log& log = log_for(path, true);
  log.has_changed |= log.records.erase(path) != 0;
}

void Records::rewrite(const Path& file, const Log& log) const {
  ByteWriter out;
  for (const auto& [path, record] : log.records) out.bytes(encode(path, record));
  in_context(file.generic_string(), [&] { write_file_atomically(file, out.view()); });
}

// Commands only append, since several may be writing to one folder at once. Each time that a long
// log doubles, it is cut down to the last record of each file that is still there.
void Records::tidy(const Path& file, std::uint64_t old_size) const try {
  constexpr std::uint64_t kLongLog = 1 << 19;
  if (old_size == 0) remove_dead_logs(file.parent_path());
  if (old_size < kLongLog ||
      std::bit_width(old_size) == std::bit_width(file_status(file).value_or(FileStatus{}).size))
    return;
  // The records stay views of the log's bytes, since a batch may have tens of thousands.
  const Bytes bytes = read_file(file);
  std::map<std::string_view, ByteView> last;
  try {
    for (ByteReader in(bytes); in.remaining() > 0;) {
      const std::size_t start = in.offset();
      const std::string_view path = as_text(in.take(in.u32le("length"), "path"));
      for (const char* text : {"hash", "output"}) in.take(in.u32le("length"), text);
      last[path] = ByteView(bytes).subspan(start, in.offset() - start);
    }
  } catch (const Error&) {
    // The last record was cut short.
  }
  ByteWriter out;
  for (const auto& [path, record] : last) {
    if (file_status(path)) out.bytes(record);
  }
  write_file_atomically(file, out.view());
} catch (const Error&) {
  return;  // It is only a cache.
}

void Records::save() {
  append_ = {};
  open_log_ = nullptr;
  for (auto& [folder, log] : logs_) {
    if (!std::exchange(log.has_changed, false)) continue;
    if (!project_log_.empty()) {
      rewrite(project_log_, log);
      continue;
    }
    log.records.clear();  // They are read again if they are needed.
    log.is_loaded = false;
    tidy(file_for(folder), log.old_size);
  }
}

}  // namespace palkiln
