#include "palkiln/jobs/bound_job.h"

#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/plan/material_names.h"

namespace palkiln {

namespace {

PaletteOptions with_palette(PaletteOptions options, const Path& own) {
  if (!own.empty()) options.palette = own;
  return options;
}

}  // namespace

std::optional<PaletteOptions> BoundJob::palette() const {
  const auto* given = options.part<PaletteOptions>();
  return given == nullptr ? std::nullopt : std::optional(with_palette(*given, own_palette()));
}

void BoundJob::offer_palette_names() const {
  const auto* given = options.part<PaletteOptions>();
  if (given == nullptr) return;
  options.names()->of_palette = [given, own = own_palette] {
    return read_range_names(with_palette(*given, own()));
  };
}

std::vector<Path> BoundJob::paths(Option::Kind kind) const {
  std::vector<Path> found;
  for (const Option& option : options) {
    if (option.kind != kind) continue;
    for (const std::string& value : option.get()) found.emplace_back(value);
  }
  return found;
}

void add_selection_options(OptionList& options, Selection& selection, Cuts cuts) {
  options.share(selection);
  options.begin_group("Finding pictures");
  options.add_each("skip", selection.skip, text_syntax("GLOB"),
                   "Leave out the files and folders that match, as '*_old.png' or drafts");
  if (cuts == Cuts::kNothing) return;
  options.flag("all-frames", selection.cutting.all_frames,
               "Take every frame of a GIF, an animated PNG or an Aseprite file");
  Cutting& cutting = selection.cutting;
  options.add("grid", cutting.grid, size_syntax(),
              "Cut each picture into cells of this size: NAME_0001 and so on");
  options.integer("grid-gap", cutting.gap, 0, kMaxSide, "The pixels between two cells");
  options.integer("grid-margin", cutting.margin, 0, kMaxSide, "The pixels around the cells");
  options.idle_if(
      Message::format("without {}", Flag("--grid")), [&cutting] { return !cutting.grid; },
      cutting.gap, cutting.margin);
}

void check_material_names(const OptionList& options, Plan& plan) {
  const Option* option = options.find("material");
  if (option == nullptr || !option->is_given) return;
  std::set<std::string> names;
  add_material_names(plan, names);
  const std::vector<std::string> ties = option->get();
  append(plan.warnings,
         warn_of_unfit_ties(std::span(ties).subspan(option->inherited_values), names));
}

PlanContext combine(const OptionList& options, PlanContext context) {
  if (const Selection* chosen = options.part<Selection>()) {
    context.selection.skip = chosen->skip;
    context.selection.cutting = chosen->cutting;
  }
  if (auto* palette = options.part<PaletteOptions>()) palette->in_project = context.in_project;
  return context;
}

}  // namespace palkiln
