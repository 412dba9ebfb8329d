#include "palkiln/project/build_log.h"

#include <algorithm>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/base/text.h"

namespace palkiln {

void BuildLog::warn(Warning warning) {
  if (said_.insert(warning.line()).second) outcome_.warnings.push_back(std::move(warning));
}

void BuildLog::note_palette(const std::string& phrase) {
  if (said_.insert(phrase).second) palettes_.push_back(phrase);
}

void BuildLog::note_palette_edits(const std::vector<std::string>& edits) {
  std::ranges::copy_if(edits, std::back_inserter(edits_),
                       [&](const std::string& edit) { return said_.insert(edit).second; });
}

void BuildLog::note_failed_table(Failure failure) {
  if (said_.insert(failure.file.ends_with(".toml") ? failure.line() : failure.text).second)
    outcome_.errors.push_back(std::move(failure));
  ++outcome_.failed;
}

void BuildLog::note(BuildEvent event) {
  std::ranges::move(event.warnings, std::back_inserter(outcome_.warnings));
  std::ranges::move(event.errors, std::back_inserter(outcome_.errors));
  files_written_ += event.files_written;
  fresh_ += event.kind == BuildEvent::Kind::kFresh ? 1 : 0;
  outcome_.failed += event.kind == BuildEvent::Kind::kFailed ? 1 : 0;
  if (event.kind != BuildEvent::Kind::kMade && event.kind != BuildEvent::Kind::kRemoved) return;

  const bool is_removal = event.kind == BuildEvent::Kind::kRemoved;
  ++outcome_.done;
  (is_removal ? outcome_.removed : outcome_.made).emplace_back(event.output);
  (is_removal ? removed_ : made_)
      .emplace_back(Json::Object{{"output", event.output}, {"reason", event.reason}});
  if (options_.check) {
    outcome_.errors.push_back({"it is stale: " + event.reason, event.output});
  } else if (options_.explain) {
    outcome_.text += printable(fmt::format("{} {}: {}", is_removal ? "removed" : "made",
                                           event.output, event.reason)) +
                     '\n';
  }
}

void BuildLog::gather_alike_errors() {
  std::map<std::string, std::set<std::string>> files;
  std::erase_if(outcome_.errors, [&](const Failure& error) {
    files[error.text].insert(error.file);
    return files[error.text].size() > 1;
  });
  for (Failure& error : outcome_.errors)
    error.file = join_some({files[error.text].begin(), files[error.text].end()});
}

std::string BuildLog::effect_on_art() const {
  const auto lost = std::ranges::find_if(outcome_.warnings, &Warning::lost_pixels);
  if (lost == outcome_.warnings.end())
    return fmt::format("{} changed, and no pixel of indexed art lost its entry",
                       count_of(files_written_, "file"));
  return fmt::format("{} changed, and the palette lacks the colour of {} of indexed art",
                     count_of(files_written_, "file"), count_of(lost->lost_pixels, "pixel"));
}

BuildOutcome BuildLog::finish() {
  add_up_lost_entries(outcome_.warnings);
  if (!edits_.empty())
    outcome_.notes.push_back(join(edits_, "; ") + (options_.check ? "" : "; " + effect_on_art()));
  std::string& summary = outcome_.summary;
  summary = options_.check ? fmt::format("{} stale", outcome_.done)
                           : fmt::format("made {} ({} changed)", made_.size(),
                                         count_of(files_written_, "file"));
  if (!removed_.empty() && !options_.check) summary += fmt::format(", removed {}", removed_.size());
  summary += fmt::format(", {} up to date", fresh_);
  if (outcome_.failed != 0) summary += fmt::format(", {} failed", outcome_.failed);
  for (const std::string& palette : palettes_) summary += "; " + palette;
  outcome_.figures = {{"made", made_},
                      {"removed", removed_},
                      {"written", files_written_},
                      {"up_to_date", fresh_},
                      {"failed", outcome_.failed}};
  if (!edits_.empty()) outcome_.figures.emplace_back("palette_edit", outcome_.notes.back());
  return std::move(outcome_);
}

}  // namespace palkiln
