#include "palkiln/jobs/compare/compare_job.h"

#include <fmt/format.h>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/compare/comparer.h"
#include "palkiln/jobs/compare/page_maker.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/options/spellings.h"
#include "palkiln/platform/files.h"
#include "palkiln/report/compare_sheet.h"
#include "palkiln/sources/art_files.h"

namespace palkiln {
namespace {

std::string figures_as_text(const Comparison& comparison, const Figures& figures) {
  std::string text;
  std::size_t width = 12;
  for (const Variant& variant : comparison.variants) width = std::max(width, variant.name.size());
  for (std::size_t i = 0; i < comparison.variants.size(); ++i) {
    const Variant& variant = comparison.variants[i];
    text += fmt::format("{:<{}} colormap ΔE {:.2f}, {:.1f}% of edges lost", variant.name, width,
                        variant.quality.mean_de2000, variant.quality.lost_edges_percent);
    if (!figures.empty()) {
      text += fmt::format(
          ", pictures ΔE {:.2f}, blurred {:.2f}, in shadow {:.2f}, {:.1f}% changed from {}",
          error_in_light(figures[i]), figures[i][0].blurred_de2000(), error_in_shadow(figures[i]),
          figures[i][0].changed_percent(), comparison.variants[0].name);
    }
    text += '\n';
    std::vector<std::string> shares;
    for (const auto& [name, use] : variant.materials)
      shares.push_back(fmt::format("{} {:.1f}%", printable(name), use.one_ramp_percent()));
    if (!shares.empty())
      text += fmt::format("{:<{}} in one ramp: {}\n", "", width, join(shares, ", "));
  }
  return text;
}

Product make_sheet(const CompareJob& job, std::span<const LoadedPalette> palettes,
                   ComparedInputs inputs) {
  constexpr std::size_t kSample = 24;
  const int shades = job.colormap.shades;

  Comparer comparer(sheet_treatments(job, palettes, inputs.has_materials()),
                    {0, shades / 4, shades / 2, shades * 3 / 4});
  const Comparison& comparison = comparer.comparison();
  Product product;
  std::vector<ComparedPicture> shown;  // Evenly spaced among the inputs.
  const Figures figures = comparer.compare_each(
      inputs, {kSample}, product, [&](std::size_t i, ComparedPicture picture) {
        if (i * kSheetPictures >= shown.size() * inputs.size()) shown.push_back(std::move(picture));
      });
  if (figures.empty() && !product.errors.empty()) return product;
  if (!figures.empty() && job.against.empty())
    product.notes = {verdict_of(comparison, figures),
                     "To use a metric, give it as --metric to convert and colormap, or as `metric` "
                     "at the top of a project file."};
  if (!comparison.variants[0].materials.empty())
    product.notes.emplace_back(
        "Drawing by material leaves the render's colours on purpose, so that each material keeps "
        "to its ramp. It is the default; --material \"*=any\" matches by colour.");
  if (job.output.empty()) {
    product.text = figures_as_text(comparison, figures);
    return product;
  }
  const RgbaImage sheet = shown.empty() ? draw_colormap_sheet(comparison, job.zoom)
                                        : draw_picture_sheet(comparison, shown, figures, job.zoom);
  product.files.push_back({job.output, encode_png(sheet)});
  product.summary += " in " + job.output.generic_string();
  if (inputs.size() > kSheetPictures)
    product.summary += " (a sheet shows only a few; .html shows all)";
  return product;
}

bool is_page_path(const Path& output) { return has_word(".html .htm", extension_of(output)); }

// The job with its paths made relative to a project's `folder`, so that the output shows the same
// paths from any working folder.
CompareJob as_seen_from(const Path& folder, CompareJob job) {
  const auto rebase = [&](Path& path) {
    if (!path.empty() && !is_built_in_palette(path)) path = path_from(folder, path);
  };
  for (Path* path : {&job.palette.palette, &job.against, &job.convert.glow}) rebase(*path);
  std::ranges::for_each(job.inputs, rebase);
  std::ranges::for_each(job.art, rebase);
  return job;
}

}  // namespace

OptionList options_of(CompareJob& job) {
  OptionList list;
  list.inputs(job.inputs, "Files, folders and globs; without any, the colormaps are shown");
  list.output("FILE", job.output,
              "A .png sheet or an .html page; without it, only the figures are printed")
      .is_required = false;
  list.integer("zoom", job.zoom, 1, 32, "How many times a sheet enlarges (default by size)");
  list.palette("against", job.against, "A second palette to compare with");
  add_metric_option(list, job.metric);
  list.of(job.metric).help = "The metric for --against on a sheet, and that a page opens with";

  add_palette_options(list, job.palette);

  add_colormap_options(list, job.colormap);
  add_phases_option(list, job.colormap);
  add_art_option(list, job.art);

  add_matching_options(list, job.convert);
  add_material_options(list, job.convert);
  list.idle_if(
      "except on a .png sheet", [&] { return job.output.empty() || is_page_path(job.output); },
      job.zoom);
  list.idle_if(
      "without pictures", [&] { return job.inputs.empty(); }, job.convert);
  return list;
}

Plan plan(const CompareJob& job, const PlanContext& context) {
  const std::string extension = extension_of(job.output);
  const bool is_page = is_page_path(job.output);
  if (!is_page && !extension.empty() && extension != ".png") {
    throw UsageError("{}: a comparison is written as .png or .html", job.output.generic_string());
  }
  std::vector<LoadedPalette> palettes = {load_palette(job.palette)};
  const FileBaker baker(palettes[0].palette, job.convert);
  const InputSet inputs(job.inputs, baker.search_options(context.selection));
  Step step{baker.masks_for(inputs), job.output};
  if (!job.against.empty())
    palettes.push_back(load_second_palette(job.palette, job.against, palettes[0], step.inputs));
  const LoadedPalette first = palettes[0];
  const ArtFiles art(job.art, first, context.selection);
  append(step.inputs, art.paths());
  const CompareJob shown =
      context.project_folder ? as_seen_from(*context.project_folder, job) : job;
  palettes[0].name = shown.palette.palette.generic_string();
  if (palettes.size() > 1) palettes[1].name = shown.against.generic_string();
  step.variant = palettes[0].name;
  step.make = [=, selection = context.selection] {
    CompareJob own = shown;
    own.colormap.art = art.census(job.metric);
    return is_page ? make_page(own, palettes, ComparedInputs(inputs), selection)
                   : make_sheet(own, palettes, ComparedInputs(inputs));
  };
  return single_step(first, step, inputs);
}

BoundJob bind_compare_job() { return bind_job<CompareJob>(); }

}  // namespace palkiln
