#include "palkiln/project/surroundings.h"

#include <algorithm>

#include "palkiln/base/text.h"
#include "palkiln/platform/files.h"

namespace palkiln {

Surroundings::Surroundings(const Path& file)
    : project_(load_project(file)), cache_(file), palettes_(project_, cache_, answers_) {}

void Surroundings::check_indices() {
  std::vector<std::string> lines;
  for (const ProjectTable& table : project_.tables) {
    if (std::ranges::none_of(table.entry_settings, &EntrySetting::is_at_top)) continue;
    for (const StaleSetting& stale : palettes_.find_stale(table)) {
      if (stale.setting.is_at_top) lines.push_back(stale.complaint.line());
    }
  }
  if (!lines.empty()) throw Error("{}", join(lines, "; "));
}

std::unique_ptr<Surroundings> Surroundings::find(const JobKind& kind, const Settings& typed) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(typed, name, &Setting::name) != 0;
  };
  // A new palette is fitted afresh, unless it is to keep some of the old one.
  if (has("palette") || (kind.name == "palette fit" && !has("keep"))) return nullptr;
  const BoundJob trial = kind.bind();
  if (!trial.palette() || trial.options.find("palette") == nullptr) return nullptr;
  trial.options.apply_provisionally(typed);
  if (!trial.own_palette().empty()) return nullptr;

  Path way_up;
  for (Path folder = real_path("."); !file_status(way_up / kProjectFileName);
       folder = folder.parent_path()) {
    if (!folder.has_relative_path()) return nullptr;
    way_up /= "..";
  }
  auto found = std::make_unique<Surroundings>(way_up / kProjectFileName);
  // These only report, and are how one finds the new numbers.
  if (kind.use != JobKind::Use::kCommandOnly && kind.name != "palette show") found->check_indices();
  return found;
}

PlanContext Surroundings::lend(const BoundJob& job, PlanContext context) {
  context.in_project = palettes_.hook_for(job, true);
  return context;
}

}  // namespace palkiln
