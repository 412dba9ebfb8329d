#pragma once

#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// A job of any kind, with the options that fill it.
struct BoundJob {
  OptionList options;
  std::function<Plan(const PlanContext&)> plan;
  /// What it reads besides the paths in its options, such as a recipe's parts.
  std::function<std::vector<Path>()> further_sources = [] { return std::vector<Path>(); };
  /// What it writes besides the paths in its options, such as an atlas's pages.
  std::function<std::vector<Path>()> further_outputs = further_sources;
  /// The palette that the job was given as a plain argument instead of by `-p`; empty if none.
  std::function<Path()> own_palette = [] { return Path(); };
  /// The job reads everything in its input folders, even the outputs of a project's other tables.
  bool reads_whole_folders = false;
  bool has_numbered_pages = false;  ///< Beside NAME.EXT it may write NAME-1.* and so on.

  /// The paths in the job's options of this kind, in the order of the options, which puts `-o`
  /// first among the outputs.
  std::vector<Path> paths(Option::Kind kind) const;

  /// The job's palette options, with any `own_palette` in place of `-p`. Nothing if the job takes
  /// no palette.
  std::optional<PaletteOptions> palette() const;

  /// Lets its options take the names of the palette's ramps. `bind_job` calls this.
  void offer_palette_names() const;
};

/// Whether a job can cut a file into its frames and cells.
enum class Cuts { kNothing, kCells };

/// Adds `--skip`. With Cuts::kCells, also adds `--all-frames` and the `--grid` options.
void add_selection_options(OptionList& options, Selection& selection, Cuts cuts = Cuts::kCells);

/// `context`, with the selection that `options` make. Also hands `context.in_project` to the
/// palette options, so that a project hears of each palette that is loaded.
PlanContext combine(const OptionList& options, PlanContext context);

/// For a command: warns of each `--material` that fits nothing. A project checks all its tables at
/// once.
void check_material_names(const OptionList& options, Plan& plan);

/// A job is a struct with the functions `options_of(job)` and `plan(job)`. If it searches for
/// pictures, its `plan` takes a PlanContext too.
template <class Job>
BoundJob bind_job() {
  constexpr bool kTakesContext = requires(Job job, PlanContext context) { plan(job, context); };
  const auto state = std::make_shared<std::pair<Job, Selection>>();
  BoundJob bound{options_of(state->first)};
  if constexpr (requires { Job::kCuts; }) {
    add_selection_options(bound.options, state->second, Job::kCuts);
  } else if (kTakesContext && !requires { requires !Job::kSearches; }) {
    add_selection_options(bound.options, state->second);
  }
  bound.plan = [state, options = bound.options](const PlanContext& given) {
    const PlanContext context = combine(options, given);
    Plan made;
    if constexpr (kTakesContext) {
      made = plan(state->first, context);
    } else {
      made = plan(state->first);
    }
    if (context.project_folder) made.fingerprint = options.fingerprint(*context.project_folder);
    if (!context.project_folder) check_material_names(options, made);
    return std::move(made).warn(options.idle_warnings());
  };
  if constexpr (requires(Job job) { further_sources(job); })
    bound.further_sources = [state] { return further_sources(state->first); };
  if constexpr (requires(Job job) { further_outputs(job); })
    bound.further_outputs = [state] { return further_outputs(state->first); };
  if constexpr (requires(Job job) { own_palette(job); })
    bound.own_palette = [job = &state->first] { return own_palette(*job); };
  bound.offer_palette_names();
  bound.reads_whole_folders = requires { Job::kReadsWholeFolders; };
  bound.has_numbered_pages = requires { Job::kHasNumberedPages; };
  return bound;
}

// Each job, for the list in project/job_kinds.cpp.
BoundJob bind_atlas_job();
BoundJob bind_blend_job();
BoundJob bind_blender_job();
BoundJob bind_colormap_job();
BoundJob bind_compare_job();
BoundJob bind_compose_job();
BoundJob bind_convert_job();
BoundJob bind_inspect_job();
BoundJob bind_palette_check_job();
BoundJob bind_palette_convert_job();
BoundJob bind_palette_diff_job();
BoundJob bind_palette_edit_job();
BoundJob bind_palette_fit_job();
BoundJob bind_palette_lut_job();
BoundJob bind_palette_remap_job();
BoundJob bind_palette_show_job();
BoundJob bind_palette_tune_job();
BoundJob bind_preview_job();
BoundJob bind_swap_job();
BoundJob bind_wad_job();

}  // namespace palkiln
