// The cache's file holds a signature, the hash of the rest of the file, the stamps and the records.
// Each of the two lists starts with its count.

#include "palkiln/project/build_cache.h"

#include <array>
#include <chrono>
#include <set>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/plan/records.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

constexpr std::string_view kSignature = "palkiln cache 2\n";
constexpr std::size_t kHashLength = 32;

void write_hashes(ByteWriter& out, const BuildCache::Hashes& hashes) {
  out.u32le(hashes.size());
  for (const auto& [name, hash] : hashes) {
    out.counted_text(name);
    out.counted_text(hash);
  }
}

BuildCache::Hashes read_hashes(ByteReader& in) {
  BuildCache::Hashes hashes;
  for (std::uint32_t count = in.u32le("count"); count > 0; --count) {
    std::string name = in.counted_text("text");
    hashes.emplace_back(std::move(name), in.counted_text("text"));
  }
  return hashes;
}

// A second write within one tick of the file system's clock would leave the time as it is.
bool may_change_unseen(const FileStatus& status) {
  using namespace std::chrono_literals;
  const std::chrono::nanoseconds changed(status.changed_ns);
  const auto tick = changed % 1s == 0s ? 2000ms : 20ms;
  return std::chrono::system_clock::now().time_since_epoch() - changed < tick;
}

}  // namespace

BuildCache::BuildCache(const Path& project_file)
    : file_(state_folder(project_file.parent_path()) /
            (project_file.filename().string() + ".cache")),
      prefix_((project_file.parent_path() / "").lexically_normal().generic_string()) {
  if (prefix_ == ".") prefix_.clear();
  if (prefix_.ends_with("..")) prefix_ += '/';  // The normal form of "../" has no slash.
  try {
    load(read_file(file_));
  } catch (const Error&) {
    stamps_.clear();
    records_.clear();
  }
}

void BuildCache::load(ByteView bytes) {
  ByteReader in(bytes);
  if (as_text(in.take(kSignature.size(), "signature")) != kSignature) return;
  const std::string_view hash = as_text(in.take(kHashLength, "hash"));
  if (hash != content_hash(bytes.subspan(in.offset()))) return;
  for (std::uint32_t count = in.u32le("count"); count > 0; --count) {
    Stamp& stamp = stamps_[in.counted_text("text")];
    stamp = {in.counted_text("text"), in.u64le("size"), in.u64le("number"), in.u64le("time")};
  }
  for (std::uint32_t count = in.u32le("count"); count > 0; --count) {
    Record& record = records_[in.counted_text("text")];
    record = {in.counted_text("text"), in.counted_text("text"), in.counted_text("text")};
    record.inputs = read_hashes(in);
    record.outputs = read_hashes(in);
  }
}

void BuildCache::save() {
  if (!has_changed_) return;
  std::set<std::string_view> in_use;
  ByteWriter records;
  records.u32le(records_.size());
  for (const auto& [name, record] : records_) {
    for (const std::string* text : {&name, &record.version, &record.settings, &record.palette})
      records.counted_text(*text);
    for (const Hashes* files : {&record.inputs, &record.outputs}) {
      write_hashes(records, *files);
      for (const auto& file : *files) in_use.insert(file.first);
    }
  }
  std::erase_if(stamps_, [&](const auto& stamp) { return !in_use.contains(stamp.first); });

  ByteWriter body;
  body.u32le(stamps_.size());
  for (const auto& [name, stamp] : stamps_) {
    body.counted_text(name);
    body.counted_text(stamp.hash);
    for (const std::uint64_t value : {stamp.size, stamp.number, stamp.changed_ns})
      body.u64le(value);
  }
  body.bytes(records.view());
  ByteWriter out;
  out.text(kSignature);
  out.text(content_hash(body.view()));
  out.bytes(body.view());
  in_context(file_.generic_string(), [&] {
    remove_dead_temporaries(file_.parent_path());
    write_file_atomically(file_, out.view());
    write_file_atomically(file_.parent_path() / ".gitignore", as_bytes("*\n"));
  });
}

std::string BuildCache::name_of(const Path& path) const {
  const std::string text = path.generic_string();
  if (text.starts_with(prefix_)) return text.substr(prefix_.size());
  return path_from(prefix_, path).generic_string();
}

std::string BuildCache::path_of(const std::string& name) const {
  if (name.starts_with("../")) return Path(prefix_ + name).lexically_normal().generic_string();
  return name.starts_with('/') || (name.find(':') == 1 && Path(name).has_root_name())
             ? name
             : prefix_ + name;
}

std::string BuildCache::hash_of(const std::string& name) {
  const Path path = path_of(name);
  const auto status = file_status(path);
  if (!status || !status->is_regular) return {};
  Stamp stamp{
      {}, status->size, status->identity.number, static_cast<std::uint64_t>(status->changed_ns)};
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = stamps_.find(name); known != stamps_.end()) {
      stamp.hash = known->second.hash;
      if (stamp == known->second) return stamp.hash;
    }
  }
  const bool is_settled = !may_change_unseen(*status);
  stamp.hash = hash_file(path);
  if (is_settled) remember(name, stamp);
  return stamp.hash;
}

void BuildCache::note_written(const std::string& name, const std::string& hash) {
  if (const auto status = file_status(path_of(name))) {
    remember(name, {hash, status->size, status->identity.number,
                    static_cast<std::uint64_t>(status->changed_ns)});
  }
}

void BuildCache::remember(const std::string& name, Stamp stamp) {
  const std::scoped_lock lock(mutex_);
  stamps_[name] = std::move(stamp);
  has_changed_ = true;
}

std::optional<BuildCache::Record> BuildCache::find(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  const auto found = records_.find(name);
  return found == records_.end() ? std::nullopt : std::optional(found->second);
}

void BuildCache::store(const std::string& name, Record record) {
  const std::scoped_lock lock(mutex_);
  has_changed_ = has_changed_ || !records_.contains(name) || records_[name] != record;
  records_[name] = std::move(record);
}

std::unordered_set<std::string> BuildCache::all_inputs() {
  const std::scoped_lock lock(mutex_);
  std::unordered_set<std::string> names;
  for (const auto& [step, record] : records_) {
    for (const auto& [name, hash] : record.inputs) names.insert(name);
  }
  return names;
}

void BuildCache::keep_only(const std::unordered_set<std::string>& names) {
  has_changed_ |=
      std::erase_if(records_, [&](const auto& row) { return !names.contains(row.first); }) != 0;
}

}  // namespace palkiln
