#include "palkiln/jobs/compare/compare_job.h"

#include <algorithm>
#include <deque>
#include <functional>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/names.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/jobs/compare/compare_variants.h"
#include "palkiln/jobs/preview/stage.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/options/spellings.h"
#include "palkiln/report/compare_page.h"
#include "palkiln/report/compare_sheet.h"
#include "palkiln/sources/inputs.h"

namespace palkiln {
namespace {

// Converts pictures in each of the ways that are compared.
class Comparer {
 public:
  Comparer(const std::vector<Recipe>& recipes, std::vector<int> lights, VariantMaker& variants)
      : comparison_{recipes[0].palette.caption(), recipes[0].colormap, std::move(lights)} {
    std::vector<QuantizeOptions> ways;
    for (std::size_t i = 0; i < recipes.size(); ++i) {
      const Palette& palette = recipes[i].palette.palette;
      comparison_.variants.push_back(variants.make(recipes[i]));
      ways.push_back(recipes[i].convert.bake.quantize);
      if (i + 1 < recipes.size() && recipes[i + 1].palette.palette == palette) continue;
      bakers_.emplace_back(palette, recipes[i].convert,
                           BakeExtras{std::exchange(ways, {}), bakers_.empty()});
    }
  }

  const Comparison& comparison() const { return comparison_; }

  // Hands `use` each picture and its position; one that cannot be read goes to the product's
  // errors. Returns the figures over all of them, and gives the product those too.
  Figures compare_each(const InputSet& inputs, Product& product,
                       const std::function<void(std::size_t, ComparedPicture)>& use) const {
    Figures total;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      try {
        ComparedPicture picture = compare(inputs[i], product.warnings);
        accumulate(total, measure(comparison_, picture));
        use(i, std::move(picture));
      } catch (const Error& error) {
        product.errors.push_back(failure_of(error));
      }
    }
    const std::size_t count = inputs.size() - product.errors.size();
    product.figures = {{"pictures", count}, {"variants", to_json(comparison_, total)}};
    product.summary =
        "compared " + (inputs.size() == 0 ? "the colormaps" : count_of(count, "picture"));
    return total;
  }

 private:
  ComparedPicture compare(const Input& input, WarningList& warnings) const {
    SourceFile source = bakers_[0].open(input);
    ComparedPicture picture{input.relative.string()};
    for (const FileBaker& files : bakers_) {
      // An indexed picture keeps its indices in the first palette. In another, only its look
      // counts.
      const bool is_first = &files == &bakers_[0];
      if (!is_first)
        source.picture = {appearance(source.picture, bakers_[0].baker().palette()),
                          {},
                          source.picture.is_exposed};
      BakedFile baked = files.bake(input, source);
      if (is_first) {
        append(warnings, std::move(baked.warnings));
        picture.source = std::move(baked.source);
      }
      for (Matched& matched : baked.ways)
        picture.results.push_back(std::move(matched.texture.image()));
    }
    for (int y = 0; y < picture.source.height; ++y) {
      for (int x = 0; x < picture.source.width; ++x)
        picture.source.at(x, y).a = picture.results[0].is_hole(x, y) ? 0 : 255;
    }
    return picture;
  }

  Comparison comparison_;
  std::deque<FileBaker> bakers_;  // One for each palette.
};

std::string figures_as_text(const Comparison& comparison, const Figures& figures) {
  std::string text;
  for (std::size_t i = 0; i < comparison.variants.size(); ++i) {
    const Variant& variant = comparison.variants[i];
    text += fmt::format("{:<12} colormap ΔE {:.2f}, {:.1f}% of edges lost", variant.name,
                        variant.quality.mean_de2000, variant.quality.lost_edges_percent);
    if (!figures.empty()) {
      text +=
          fmt::format(", pictures ΔE {:.2f}, {:.1f}% changed from {}", figures[i][0].mean_de2000(),
                      figures[i][0].changed_percent(), comparison.variants[0].name);
    }
    text += '\n';
  }
  return text;
}

Product make_sheet(const CompareJob& job, std::span<const LoadedPalette> palettes,
                   const InputSet& inputs) {
  const int shades = job.colormap.shades;
  VariantMaker variants;
  const Comparer comparer(sheet_recipes(job, palettes), {0, shades / 4, shades / 2, shades * 3 / 4},
                          variants);
  const Comparison& comparison = comparer.comparison();
  Product product;
  std::vector<ComparedPicture> shown;  // Evenly spaced among the inputs.
  const Figures figures =
      comparer.compare_each(inputs, product, [&](std::size_t i, ComparedPicture picture) {
        if (i * kSheetPictures >= shown.size() * inputs.size()) shown.push_back(std::move(picture));
      });
  if (figures.empty() && !product.errors.empty()) return product;
  if (job.output.empty()) {
    product.text = figures_as_text(comparison, figures);
    return product;
  }
  const RgbaImage sheet = shown.empty() ? draw_colormap_sheet(comparison, job.zoom)
                                        : draw_picture_sheet(comparison, shown, job.zoom);
  product.files.push_back({job.output, sign_png(encode_png(sheet), "compare")});
  product.summary += " in " + job.output.string();
  if (inputs.size() > kSheetPictures)
    product.summary += " (a sheet shows only a few; .html shows all)";
  return product;
}

Json::Object choices_of(const Recipe& recipe, bool with_dither, bool with_solver) {
  Json::Object choices = {{"palette", recipe.palette.name},
                          {"metric", name_of(recipe.colormap.metric, kMetricNames)}};
  if (with_dither)
    choices.emplace_back("dither", name_of(recipe.convert.bake.quantize.dither, kDitherNames));
  if (with_solver) choices.emplace_back("solver", name_of(recipe.colormap.solver, kSolverNames));
  return choices;
}

IndexedImage draw_view(const Recipe& recipe) {
  const PreviewOptions options{
      .convert = {.bake = {.quantize = {.metric = recipe.colormap.metric}}},
      .colormap = recipe.colormap};
  const Viewpoint viewpoint = viewpoint_of(options);
  return render(load_stage(options, recipe.palette.palette),
                MapStream({.workers = 0}, viewpoint.camera.position), viewpoint);
}

bool is_page_path(const Path& output) { return has_word(".html .htm", extension_of(output)); }

// The job with the paths that it shows starting from a project's folder, and not the working one.
CompareJob as_seen_from(const Path& folder, CompareJob job) {
  const auto rebase = [&](Path& path) {
    if (!path.empty() && !is_built_in_palette(path))
      path = normal_path(path).lexically_relative(normal_path(folder / "."));
  };
  for (Path* path : {&job.palette.palette, &job.against, &job.convert.glow}) rebase(*path);
  std::ranges::for_each(job.inputs, rebase);
  return job;
}

Product make_page(const CompareJob& job, std::span<const LoadedPalette> palettes,
                  const InputSet& inputs) {
  ComparePage page(palettes[0].caption(), job.colormap);
  const std::vector<Recipe> recipes = page_conversions(job, palettes);
  Product product;
  VariantMaker variants;
  const Figures figures =
      Comparer(recipes, {0}, variants)
          .compare_each(inputs, product, [&](std::size_t, ComparedPicture picture) {
            for (std::size_t i = 0; i < recipes.size(); ++i) {
              if (const auto key = recipes[i].palette.palette.transparent)
                picture.results[i] = with_key(std::move(picture.results[i]), *key);
            }
            page.add_picture(picture);
          });
  if (figures.empty() && !product.errors.empty()) return product;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    page.add_conversion(choices_of(recipes[i], true, false), convert_command_line(job, recipes[i]),
                        figures[i][0]);
  }
  for (const Recipe& recipe : page_colormaps(job, palettes)) {
    page.add_colormap(choices_of(recipe, false, true), colormap_command_line(job, recipe),
                      variants.make(recipe), draw_view(recipe));
  }
  Recipe start{.palette = palettes.back(), .convert = job.convert, .colormap = job.colormap};
  start.colormap.metric = job.metric;
  product.files.push_back({job.output, page.finish(choices_of(start, true, true))});
  product.summary += " in " + job.output.string();
  return product;
}

}  // namespace

OptionList options_of(CompareJob& job) {
  OptionList list;
  list.inputs("input", job.inputs,
              "Files, folders and globs; without any, the colormaps are shown");
  list.output("FILE", job.output,
              "A .png sheet or an .html page; without it, only the figures are printed")
      .is_required = false;
  list.integer("zoom", job.zoom, 1, 32, "How many times a sheet enlarges (default by size)");
  list.palette("against", job.against, "A second palette to compare with");
  list.choice("metric", job.metric, kMetricNames,
              "The metric for --against on a sheet, and that a page opens with");

  add_palette_options(list, job.palette);

  add_colormap_options(list, job.colormap);

  add_convert_options(list, job.convert);

  list.needed_if("dither-strength wrap", [&] { return is_page_path(job.output); });
  list.idle_if("trim", "here, as results must line up with their source", [] { return true; });
  list.idle_if("origin", "without --dither or a page", [&] {
    return job.convert.bake.quantize.dither == Dither::kNone && !is_page_path(job.output);
  });
  list.idle_if("zoom", "except on a .png sheet",
               [&] { return job.output.empty() || is_page_path(job.output); });
  list.idle_if("metric", "without --against or a page, as every metric is compared",
               [&] { return job.against.empty() && !is_page_path(job.output); });
  list.idle_if(convert_option_names() + "skip", "without pictures",
               [&] { return job.inputs.empty(); });
  return list;
}

Plan plan(const CompareJob& job, const PlanContext& context) {
  const std::string extension = extension_of(job.output);
  const bool is_page = is_page_path(job.output);
  if (!is_page && !extension.empty() && extension != ".png") {
    throw UsageError("{}: a comparison is written as .png or .html", job.output.string());
  }
  std::vector<LoadedPalette> palettes = {load_palette(job.palette)};
  const FileBaker baker(palettes[0].palette, job.convert);
  InputSet inputs(job.inputs, baker.search_options(context.leaves_out));
  if (was_made_by(job.output, "compare")) inputs.leave_out(job.output);
  Step step{baker.masks_for(inputs), job.output};
  if (!job.against.empty())
    palettes.push_back(load_second_palette(job.palette, job.against, palettes[0], step.inputs));
  const LoadedPalette first = palettes[0];
  const CompareJob shown =
      context.project_folder ? as_seen_from(*context.project_folder, job) : job;
  palettes[0].name = shown.palette.palette.string();
  if (palettes.size() > 1) palettes[1].name = shown.against.string();
  step.variant = palettes[0].name;
  step.make = [=] { return (is_page ? make_page : make_sheet)(shown, palettes, inputs); };
  return single_step(first, step, inputs);
}

}  // namespace palkiln
