#include "palkiln/jobs/compare/page_maker.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "palkiln/image/raster_ops.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/colormap_job.h"
#include "palkiln/jobs/convert_job.h"
#include "palkiln/jobs/preview/stage.h"
#include "palkiln/options/job_text.h"
#include "palkiln/options/spellings.h"
#include "palkiln/report/compare_page.h"

namespace palkiln {
namespace {

// Each is measured in a dozen ways. The page measures the picture that it shows by itself.
constexpr std::size_t kPageSample = 6;

// The key that a TEX needs if a picture has holes and a full palette, such as Doom's, has no
// transparent index: the entry that the pictures miss least.
std::optional<std::uint8_t> spare_key(const CompareJob& job, const Palette& palette,
                                      const BakeContext& context, ComparedInputs& inputs) {
  if (palette.transparent || palette.size() < kPaletteSize) return std::nullopt;
  const FileBaker baker(palette, job.convert, context);
  std::array<std::uint64_t, kPaletteSize> uses{};
  bool any_hole = false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    try {
      const BakedFile baked = baker.bake(inputs[i], inputs.open(i, baker));
      const IndexedImage& image = baked.texture.image();
      any_hole = any_hole || has_holes(image);
      for (const std::uint8_t index : image.pixels) ++uses[index];
    } catch (const Error&) {
      continue;  // The comparison itself reports it.
    }
  }
  if (!any_hole) return std::nullopt;
  // Best is an entry that repeats an earlier one, since no colour is ever matched to it.
  const auto loss = [&](int index) {
    const bool is_unique =
        std::ranges::find(palette.colors, palette.colors[index]) == palette.colors.begin() + index;
    return std::tuple(index == job.convert.outline, uses[index], is_unique, -index);
  };
  return std::ranges::min(IndexSet::all().indices(), {}, loss);
}

// `palettes`, each with a key for the pictures' holes.
std::vector<LoadedPalette> with_keys(const CompareJob& job, std::vector<LoadedPalette> palettes,
                                     ComparedInputs& inputs) {
  BakeContext context;
  for (LoadedPalette& loaded : palettes) {
    if (const auto key = spare_key(job, loaded.palette, context, inputs))
      loaded.palette.transparent = key;
    context.input_palette = palettes[0].palette;
  }
  return palettes;
}

// `needs_key` if the treatment's transparent index is not the one that the job's options give.
ConvertJob convert_job_for(const CompareJob& job, const Treatment& treatment, bool needs_key,
                           const ComparedInputs& inputs, const Path& folder) {
  const bool is_piped = std::ranges::any_of(job.inputs, is_standard_stream);
  ConvertJob convert{{job.inputs, folder / (is_piped ? "converted/picture.tex" : "converted")},
                     job.palette,
                     treatment.convert};
  convert.palette.palette = treatment.palette.name;
  if (needs_key) convert.palette.transparent = {false, treatment.palette.palette.transparent};
  if (inputs.any_lacks_colors() && convert.palette.palette != job.palette.palette)
    convert.input_palette = job.palette.palette;
  return convert;
}

JobText convert_text(const ConvertJob& job, const Selection& selection) {
  ConvertJob bound;
  OptionList options = options_of(bound);
  Selection chosen;
  add_selection_options(options, chosen);
  bound = job;
  chosen = selection;
  return spell_job("convert", options, options.within(bound.convert.metric, bound.convert.dither));
}

JobText colormap_text(const CompareJob& job, const Treatment& treatment, const Path& folder) {
  ColormapJob colormap;
  const OptionList options = options_of(colormap);
  colormap = {
      .output = folder / "colormap.bin", .palette = job.palette, .colormap = treatment.colormap};
  colormap.palette.palette = treatment.palette.name;
  if (job.palette.engine && !treatment.engine) {  // Its reserved entries still hold.
    colormap.palette.engine.reset();
    colormap.palette.transparent = {false, treatment.palette.palette.transparent};
    colormap.palette.fullbright = treatment.palette.palette.fullbright;
    if (colormap.palette.fullbright->empty()) colormap.palette.fullbright.reset();
  }
  return spell_job("colormap", options,
                   options.within(colormap.colormap.metric, colormap.colormap.solver));
}

Json::Object conversion_choices(const Treatment& treatment) {
  return {{"palette", treatment.palette.name},
          {"metric", name_of(treatment.colormap.metric, kMetricNames)},
          {"by", treatment.is_by_material ? "material" : "colour"},
          {"dither", name_of(treatment.convert.dither, kDitherNames)}};
}

Json::Object colormap_choices(const Treatment& treatment, bool with_detail) {
  const ColormapOptions& options = treatment.colormap;
  Json::Object choices = {
      {"palette", treatment.palette.name},
      {"metric", name_of(options.metric, kMetricNames)},
      {"solver", name_of(options.solver, kSolverNames)},
      {"shift", options.hue_shift ? fmt::format("{}", *options.hue_shift) : "usual"},
      {"phases", fmt::format("{}", options.phases)},
      {"into", options.shade_into.empty() ? "off" : "on"}};
  if (with_detail) choices.emplace_back("detail", fmt::format("{}", options.keep_detail));
  return choices;
}

Making making_of(Json::Object choices, const std::function<JobText(const Path&)>& text_for) {
  const JobText left = text_for("out/left"), right = text_for("out/right");
  return {std::move(choices), {left.command, right.command}, {left.table, right.table}};
}

// The preview's first view, drawn twice with tables that give away each pixel's texel and row.
UnlitView draw_walls(const CompareJob& job, const Palette& palette) {
  const PreviewOptions options{.convert = {.metric = job.metric},
                               .colormap = {.solver = Solver::kNearest}};
  const Viewpoint viewpoint = viewpoint_of(options);
  const MapStream map({}, viewpoint.camera.position);
  Stage stage = load_stage(options, {palette});
  const auto draw = [&](bool shows_rows) {
    stage.scenes[0].shades = {generate(
        {kPaletteSize, job.colormap.shades},
        [&](int index, int row) { return static_cast<std::uint8_t>(shows_rows ? row : index); })};
    return render(stage, map, viewpoint);
  };
  return {draw(false), draw(true)};
}

}  // namespace

Product make_page(const CompareJob& job, const std::vector<LoadedPalette>& palettes,
                  ComparedInputs inputs, const Selection& selection) {
  ComparePage page(palettes[0].caption(), job.colormap);
  const std::vector<LoadedPalette> keyed = with_keys(job, palettes, inputs);
  const std::vector<Treatment> conversions = page_conversions(job, keyed, inputs.has_materials());

  Product product;
  std::vector<std::string> left_out;
  Comparer comparer(conversions, {0});
  const Figures figures = comparer.compare_each(inputs, {kPageSample, true}, product,
                                                [&](std::size_t, const ComparedPicture& picture) {
                                                  if (!page.add_picture(picture))
                                                    left_out.push_back(picture.name);
                                                });
  if (figures.empty() && !product.errors.empty()) return product;
  if (!left_out.empty()) {
    const Message text = Message::format(
        "a page holds {} MB of pictures, so it leaves out {} of the {}, starting with {}; compare "
        "fewer, or give {}",
        ComparePage::kMostMegabytes, left_out.size(), inputs.size(), left_out[0], Flag("--scale"));
    page.add_note("Not all is here: " + text + ".");
    product.warnings.push_back({Warning::Kind::kLeftOut, text, job.output.generic_string()});
  }
  if (is_adjusted(job.convert))
    page.add_note(
        "The source is shown as it was matched: after the changes of size and tone that were asked "
        "for.");

  for (std::size_t i = 0; i < figures.size(); ++i) {
    const std::size_t which = i * palettes.size() / conversions.size();
    const bool needs_key = keyed[which].palette != palettes[which].palette;
    const auto text = [&](const Path& folder) {
      return convert_text(convert_job_for(job, conversions[i], needs_key, inputs, folder),
                          selection);
    };
    page.add_conversion(making_of(conversion_choices(conversions[i]), text), figures[i][0],
                        comparer.comparison().variants[i].materials);
  }

  const std::vector<Treatment> colormaps = page_colormaps(job, palettes);
  const std::vector<Variant> variants = make_variants(colormaps);
  for (std::size_t i = 0; i < colormaps.size(); ++i) {
    const Treatment& treatment = colormaps[i];
    const bool has_detail = treatment.colormap.solver == Solver::kRamp;
    page.add_colormap(
        making_of(colormap_choices(treatment, has_detail),
                  std::bind_front(colormap_text, std::cref(job), std::cref(treatment))),
        variants[i]);
  }
  for (const LoadedPalette& loaded : palettes)
    page.add_palette(loaded.name, loaded.palette, draw_walls(job, loaded.palette));

  const Treatment asked = treatment_for(job, palettes[0], job.metric);
  Json::Object ours = colormap_choices(asked, true);
  ours.push_back(conversion_choices(asked).back());
  ours.emplace_back("by", inputs.has_materials() ? "material" : "colour");
  product.files.push_back(
      {job.output, page.finish(std::move(ours), std::min(inputs.size(), kPageSample))});
  product.summary += " in " + job.output.generic_string();
  return product;
}

}  // namespace palkiln
