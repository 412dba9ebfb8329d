#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "palkiln/project/build_cache.h"
#include "palkiln/project/project.h"
#include "palkiln/sources/place_names.h"

namespace palkiln {

/// Decides whether a build may write over a file that is already there. Thread-safe.
///
/// A file that is as a build left it may go. Any other is kept as a copy or refused, as
/// docs/project.md sets out.
class OutputGuard {
 public:
  OutputGuard(const Project& project, BuildCache& cache, PlaceNames& places, bool is_forced);

  /// True if an earlier build wrote the file at `place`, and nobody has changed it.
  bool is_as_we_left_it(const std::string& place) const;

  /// True if `judge` might throw for this path, which depends on the new bytes.
  bool may_refuse(const Path& output) const;

  /// Why the old file must be kept as a copy before `file` is written, as a phrase for `keep_copy`.
  /// Empty if it need not be. Throws Conflict if it must not be replaced at all.
  std::string judge(const Step& step, const OutputFile& file) const;

 private:
  enum class Verdict { kReplace, kKeepChanged, kKeepUnknown, kRefuse };

  Verdict verdict_on(const Path& path, const Bytes* replacement) const;
  std::optional<int> line_that_reads(const std::string& place) const;

  BuildCache& cache_;
  PlaceNames& places_;
  bool is_forced_;
  std::unordered_multimap<std::string, std::pair<std::string, std::string>>
      made_;  // Name and hash, by place.
  std::map<std::string, int, std::less<>>
      readers_;  // The line of a table, by the place that it reads or searches.
};

}  // namespace palkiln
