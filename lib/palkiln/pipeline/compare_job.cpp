#include "palkiln/pipeline/compare_job.h"

#include <deque>

#include "palkiln/base/error.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/png.h"
#include "palkiln/pipeline/compare_variants.h"
#include "palkiln/pipeline/inputs.h"
#include "palkiln/pipeline/shared_options.h"
#include "palkiln/report/compare_sheet.h"

namespace palkiln {
namespace {

// Converts pictures in each of the ways that are compared.
class Comparer {
 public:
  Comparer(const CompareJob& job, const LoadedPalette& palette, const std::vector<Recipe>& recipes)
      : read_(job.bake.read), comparison_{.title = palette.describe()} {
    for (const Recipe& recipe : recipes) {
      const Colormap colormap = make_colormap(recipe.palette, recipe.colormap);
      comparison_.variants.push_back({recipe.name, recipe.label, recipe.palette, colormap,
                                      measure_colormap(recipe.palette, colormap)});
      bakers_.emplace_back(recipe.palette, recipe.bake);
    }
  }

  const Comparison& comparison() const { return comparison_; }

  // Hands `use` each picture and its position; one that cannot be read goes to the product's
  // errors. Returns the figures over all of them.
  template <class Use>
  Figures compare_each(const InputSet& inputs, Product& product, Use use) const {
    Figures total;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      try {
        ComparedPicture picture = compare(inputs[i], product.warnings);
        const Figures figures = measure(comparison_, picture);
        accumulate(total, figures);
        use(i, std::move(picture), figures);
      } catch (const Error& error) {
        product.errors.emplace_back(error.what());
      }
    }
    return total;
  }

 private:
  ComparedPicture compare(const Input& input, std::vector<std::string>& warnings) const {
    FromFile<Picture> file = load_picture(input.path, read_);
    warnings.insert(warnings.end(), file.warnings.begin(), file.warnings.end());
    ComparedPicture picture{input.relative.string(),
                            appearance(file.content, bakers_[0].palette())};
    for (const Baker& baker : bakers_) picture.results.push_back(baker.bake(file.content).image());
    for (int y = 0; y < picture.source.height; ++y) {
      for (int x = 0; x < picture.source.width; ++x) {
        picture.source.at(x, y).a = picture.results[0].is_hole(x, y) ? 0 : 255;
      }
    }
    return picture;
  }

  ReadOptions read_;
  Comparison comparison_;
  std::deque<Baker> bakers_;
};

std::string figures_as_text(const Comparison& comparison, const Figures& figures) {
  std::string text;
  for (std::size_t i = 0; i < comparison.variants.size(); ++i) {
    const Variant& variant = comparison.variants[i];
    text += fmt::format("{:<12} colormap ΔE {:.2f}", variant.name, variant.quality.mean_de2000);
    if (!figures.empty()) {
      text += fmt::format(", pictures ΔE {:.2f}, {:.1f}% changed", figures[i][0].mean_de2000(),
                          figures[i][0].changed_percent());
    }
    text += '\n';
  }
  return text;
}

Product make_sheet(const CompareJob& job, const LoadedPalette& palette, const InputSet& inputs) {
  const Comparer comparer(job, palette, sheet_recipes(job, palette));
  const Comparison& comparison = comparer.comparison();
  Product product;
  std::vector<ComparedPicture> shown;  // Evenly spaced among the inputs.
  const Figures figures = comparer.compare_each(
      inputs, product, [&](std::size_t i, ComparedPicture picture, const Figures&) {
        if (i * kSheetPictures >= shown.size() * inputs.size()) shown.push_back(std::move(picture));
      });
  if (shown.empty() && !product.errors.empty()) return product;

  const std::size_t count = inputs.size() - product.errors.size();
  product.figures = {{"pictures", count}, {"variants", to_json(comparison, figures)}};
  product.summary = "compared " + (shown.empty() ? "the colormaps" : count_of(count, "picture"));
  if (job.output.empty()) {
    product.text = figures_as_text(comparison, figures);
    return product;
  }
  const RgbaImage sheet = shown.empty() ? draw_colormap_sheet(comparison, job.zoom)
                                        : draw_picture_sheet(comparison, shown, job.zoom);
  product.files.push_back({job.output, encode_png(sheet)});
  product.summary += " in " + job.output.string();
  if (shown.size() < count) product.summary += fmt::format(", which shows {}", shown.size());
  return product;
}

}  // namespace

OptionList options_of(CompareJob& job) {
  OptionList list;
  list.inputs("input", job.inputs,
              "Files, folders and globs; without any, the colormaps are shown");
  list.output("FILE", job.output, "A .png sheet; without it, only the figures are printed")
      .is_required = false;
  list.integer("zoom", job.zoom, 1, 32, "How many times the sheet enlarges (default by size)");
  add_palette_options(list, job.palette);
  add_colormap_options(list, job.colormap);
  add_bake_options(list, job.bake);
  return list;
}

Plan plan(const CompareJob& job) {
  if (job.output.has_extension() && extension_of(job.output) != ".png") {
    throw UsageError("{}: a comparison is written as .png", job.output.string());
  }
  const LoadedPalette palette = load_palette(job.palette);
  InputSet inputs(job.inputs);
  inputs.leave_out(job.output);
  Plan result = single_step(
      palette, {inputs.paths(), job.output, [=] { return make_sheet(job, palette, inputs); }});
  result.skipped = inputs.skipped();
  return result;
}

}  // namespace palkiln
