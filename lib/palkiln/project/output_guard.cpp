#include "palkiln/project/output_guard.h"

#include <algorithm>

#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/provenance.h"
#include "palkiln/plan/ledger.h"

namespace palkiln {
namespace {

// True if one file could be an earlier version of the other.
bool are_alike(const Bytes& old, const Bytes& fresh) {
  constexpr std::size_t kSignatureBytes = 4;
  const std::string format = recognize_picture(old, {});
  return old.size() == fresh.size() ||
         (!format.empty() && format == recognize_picture(fresh, {})) ||
         as_text(old).substr(0, kSignatureBytes) == as_text(fresh).substr(0, kSignatureBytes);
}

}  // namespace

OutputGuard::OutputGuard(const Project& project, BuildCache& cache, PlaceNames& places,
                         bool is_forced)
    : cache_(cache), places_(places), is_forced_(is_forced) {
  for (const std::string& record : cache.recorded_names()) {
    for (auto& output : cache.find(record).value_or(BuildCache::Record{}).outputs)
      made_.emplace(places.of(cache.path_of(output.first)), std::move(output));
  }
  for (const ProjectTable& table : project.tables) {
    for (const Path& source : table.sources)
      readers_.emplace(places.of(is_single_file(source) ? source : search_root(source)),
                       table.line);
  }
}

bool OutputGuard::is_as_we_left_it(const std::string& place) const {
  const auto [first, last] = made_.equal_range(place);
  return std::any_of(first, last, [&](const auto& made) {
    return cache_.hash_of(made.second.first) == made.second.second;
  });
}

std::optional<int> OutputGuard::line_that_reads(const std::string& place) const {
  std::optional<int> line;
  any_place_above(place, [&](std::string_view above) {
    if (const auto reader = readers_.find(above); reader != readers_.end()) line = reader->second;
    return line || !has_picture_extension(place);  // A search finds only pictures.
  });
  return line;
}

OutputGuard::Verdict OutputGuard::verdict_on(const Path& path, const Bytes* replacement) const {
  const std::string place = places_.of(path);
  if (is_as_we_left_it(place)) return Verdict::kReplace;
  const FileStatus status = file_status(place).value_or(FileStatus{});
  if (!status.is_regular || status.size == 0) return Verdict::kReplace;
  const Bytes old = in_context(path.generic_string(), [&] { return read_file(place); });
  if (replacement != nullptr && old == *replacement) return Verdict::kReplace;

  const Maker maker = maker_of(old);
  const bool is_read = line_that_reads(place).has_value();
  if (made_.contains(place))
    return maker == Maker::kSomeoneElse && (is_read || !is_forced_) ? Verdict::kRefuse
                                                                    : Verdict::kKeepChanged;

  // With no records at all, as in a fresh clone, the file may well come from a build elsewhere.
  const bool has_records = !made_.empty();
  if (maker == Maker::kPalkiln) {
    if (is_read && has_records) return Verdict::kRefuse;
    return is_read || has_records ? Verdict::kKeepUnknown : Verdict::kReplace;
  }
  const bool may_be_old_output = maker == Maker::kUnknown && !is_read && replacement != nullptr &&
                                 are_alike(old, *replacement);
  return may_be_old_output ? Verdict::kKeepUnknown : Verdict::kRefuse;
}

bool OutputGuard::may_refuse(const Path& output) const {
  return verdict_on(output, nullptr) == Verdict::kRefuse;
}

std::string OutputGuard::judge(const Step& step, const OutputFile& file) const {
  switch (verdict_on(file.path, &file.bytes)) {
    case Verdict::kReplace: return {};
    case Verdict::kKeepChanged: return "was changed after the last build";
    case Verdict::kKeepUnknown: return "no build is known to have made";
    case Verdict::kRefuse: break;
  }
  const std::optional<int> reader = line_that_reads(places_.of(file.path));
  throw Conflict(
      "{}: {} would replace this file, which no build made{}; move or remove it, or choose another "
      "output",
      file.path.generic_string(),
      step.inputs.empty() ? "this table's output" : "the output of " + step.source(),
      reader ? fmt::format(" and the table on line {} reads", *reader) : "");
}

}  // namespace palkiln
