#include "palkiln/project/surroundings.h"

#include <algorithm>

#include "palkiln/base/lists.h"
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

// For a command that names its own palettes. If one of them is a palette of the project, under any
// path, takes the lighting of that palette's colormap and returns true.
bool Surroundings::lend_light_only(const JobKind& kind, const BoundJob& trial) {
  for (const ProjectTable& table : project_.tables) {
    const Path known = table.job.palette().value_or(PaletteOptions{}).palette;
    if (!file_status(known) || lights_of(project_, known).empty()) continue;
    std::vector<Path> named = trial.paths(Option::Kind::kPalette);
    named.push_back(trial.own_palette());
    const auto is_known = [&](const Path& path) {
      return file_status(path) && real_path(path) == real_path(known);
    };
    if (std::ranges::none_of(named, is_known)) continue;
    light_only_for_ = known;
    settings_ = lighting_for(project_, kind, known);
    // The project's [ranges] are not lent, so nothing may name them.
    std::erase_if(settings_, [&](const Setting& setting) {
      const Option* option = trial.options.find(setting.name);
      return option == nullptr || option->holds_ranges;
    });
    return true;
  }
  return false;
}

std::unique_ptr<Surroundings> Surroundings::find(const JobKind& kind, const Settings& typed) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(typed, name, &Setting::name) != 0;
  };
  const bool judges_shades =
      kind.name == "palette check" || kind.name == "palette diff" || kind.name == "palette tune";
  // A new palette is fitted afresh, unless it is to keep some of the old one.
  if ((has("palette") && !judges_shades) || (kind.name == "palette fit" && !has("keep")))
    return nullptr;
  const BoundJob trial = kind.bind();
  if (!trial.palette()) return nullptr;
  const bool may_borrow = trial.options.find("palette") != nullptr && !has("palette");
  if (!may_borrow && !judges_shades) return nullptr;
  trial.options.apply_provisionally(typed);
  const bool has_palette = !may_borrow || !trial.own_palette().empty();
  if (has_palette && !judges_shades) return nullptr;

  const std::optional<Path> file = project_file_around();
  if (!file) return nullptr;
  if (has_palette) try {
      auto found = std::make_unique<Surroundings>(*file);
      return found->lend_light_only(kind, trial) ? std::move(found) : nullptr;
    } catch (const Error&) {
      return nullptr;  // A command with its own palette works beside a broken project.
    }
  auto found = std::make_unique<Surroundings>(*file);
  // Commands that only report run despite stale indices, since they help the user find the new
  // ones.
  if (kind.use != JobKind::Use::kCommandOnly && kind.name != "palette show") found->check_indices();
  Settings& settings = found->settings_ = found->project_.palette_settings;
  if (const auto palette = std::ranges::find(settings, "palette", &Setting::name);
      palette != settings.end())
    append(settings, lighting_for(found->project_, kind, palette->values.at(0)));
  return found;
}

PlanContext Surroundings::lend(const BoundJob& job, PlanContext context) {
  if (!light_only_for_) context.in_project = palettes_.hook_for(job, true);
  context.lights_of = [this, own = job.palette()->palette](const Path& palette) {
    return palette == own ? lights_of(project_, light_only_for_.value_or(own))
                          : std::vector<Settings>();
  };
  return context;
}

}  // namespace palkiln
