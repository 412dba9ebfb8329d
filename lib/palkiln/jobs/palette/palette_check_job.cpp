
#include <vector>

#include "palkiln/analysis/coverage.h"
#include "palkiln/analysis/palette_check.h"
#include "palkiln/analysis/shade_gaps.h"
#include "palkiln/base/text.h"
#include "palkiln/core.h"
#include "palkiln/formats/decoding.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/palette/palette_jobs.h"
#include "palkiln/options/options.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/plan/plan.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// Looks for what is wasted in a palette, and what is missing.
struct PaletteCheckJob {
  /// Pictures; the first is the palette, if `palette` names none.
  std::vector<Path> inputs;
  PaletteOptions palette;
  ColormapOptions colormap;
  ConvertOptions convert;
};

namespace {

// Adds a finding to both the text and the figures. The text lists only the first few items of a
// long list.
class Findings {
 public:
  explicit Findings(Product& product) : product_(product) {}

  template <class Items, class Describe>
  void add(const std::string& key, std::string_view heading, const Items& items,
           Describe describe) {
    constexpr std::size_t kMostLines = 12;
    Json::Array figures;
    product_.text +=
        fmt::format("{}: {}\n", heading, items.empty() ? "none" : std::to_string(items.size()));
    for (const auto& item : items) {
      auto [line, figure] = describe(item);
      if (figures.size() < kMostLines) product_.text += "  " + line + '\n';
      figures.emplace_back(std::move(figure));
    }
    if (figures.size() > kMostLines) product_.text += "  (--json gives the rest)\n";
    product_.figures.emplace_back(key, std::move(figures));
  }

  void add(const std::string& key, std::string_view heading, const std::string& text, Json figure) {
    product_.text += fmt::format("{}: {}\n", heading, text.empty() ? "none" : text);
    product_.figures.emplace_back(key, std::move(figure));
  }

 private:
  Product& product_;
};

using Finding = std::pair<std::string, Json>;

std::string name_of_entry(const Palette& palette, int index) {
  return name_entries(palette, IndexSet::range(index, index));
}

void check_entries(const Palette& palette, Findings& findings) {
  findings.add("duplicates", "Duplicates", find_duplicates(palette), [&](const IndexSet& group) {
    return Finding{
        fmt::format("{} at {}", to_hex(palette[group.indices()[0]]), name_entries(palette, group)),
        Json::array_of(group.indices())};
  });
  findings.add(
      "near_duplicates", "Near-duplicates", find_near_duplicates(palette),
      [&](const NearDuplicate& pair) {
        return Finding{
            fmt::format("{} ({}) and {} ({}), ΔE {:.2f}", name_of_entry(palette, pair.first),
                        to_hex(palette[pair.first]), name_of_entry(palette, pair.second),
                        to_hex(palette[pair.second]), pair.de2000),
            Json::Object{{"indices", Json::Array{pair.first, pair.second}},
                         {"de2000", Json::rounded(pair.de2000, 2)}}};
      });
  std::vector<std::string> ramps, names;
  for (const IndexSet& ramp : find_ramps(palette)) {
    if ((ramp - palette.spare).empty()) continue;
    ramps.push_back(ramp.to_string());
    names.push_back(name_entries(palette, ramp));
  }
  findings.add("ramps", "Ramps", join(names, ","), Json::array_of(ramps));
  if (const IndexSet free = free_entries(palette); !free.empty())
    findings.add("free", "Free entries, which `palette tune` can fill", free.to_string(),
                 Json::array_of(free.indices()));
}

void check_shades(const Palette& palette, const ColormapOptions& options, Findings& findings) {
  const ShadeSurvey survey = survey_shades(palette, options);
  findings.add("typical_de2000", "A typical colour's shades are off by",
               fmt::format("ΔE {:.1f}", survey.typical_de2000),
               Json::rounded(survey.typical_de2000, 2));
  findings.add("poor_shades", "Colours whose shades are far worse", survey.poor,
               [&](const PoorShades& poor) {
                 return Finding{
                     fmt::format("{} ({}), mean ΔE {:.1f}; nothing is near {}",
                                 name_of_entry(palette, poor.index), to_hex(palette[poor.index]),
                                 poor.mean_de2000, to_hex(poor.lacks)),
                     Json::Object{{"index", poor.index},
                                  {"mean_de2000", Json::rounded(poor.mean_de2000, 2)},
                                  {"lacks", to_hex(poor.lacks)}}};
               });
  Finding help;
  if (const GapFilling best = fill_shade_gaps(palette, {}, 1, even_weights(), {&options, 1});
      !best.colors.empty()) {
    help = {fmt::format("{}, for {} cells and {:.1f}% of the error", to_hex(best.colors[0]),
                        best.cells, best.gain_percent()),
            Json::Object{{"color", to_hex(best.colors[0])},
                         {"cells", best.cells},
                         {"error_percent", Json::rounded(best.gain_percent(), 2)}}};
  }
  findings.add("suggestion", "The colour that would help shading most", help.first, help.second);
}

void list_ranges(const Palette& palette, Product& product) {
  Json::Object figures;
  product.text += "Names for ranges, to paste into palkiln.toml:\n[ranges]\n";
  for (const NamedRange& range : suggest_ranges(palette)) {
    product.text += fmt::format("{} = \"{}\"\n", range.name, range.entries.to_string());
    figures.emplace_back(range.name, range.entries.to_string());
  }
  product.figures.emplace_back("ranges", std::move(figures));
}

void check_coverage(const Palette& palette, const Coverage& coverage, Findings& findings) {
  findings.add("unused", "Unused in the pictures", name_entries(palette, coverage.unused()),
               Json::array_of(coverage.unused().indices()));
  findings.add(
      "worst_served", "What the pictures lack most", coverage.lacks(), [&](const Lack& lack) {
        return Finding{
            fmt::format("{} gets {}, ΔE {:.1f}, about {}, in {}", to_hex(lack.color),
                        name_of_entry(palette, lack.index), lack.de2000,
                        count_of(lack.pixels, "pixel"), printable(join(lack.pictures, ", "))),
            Json::Object{{"color", to_hex(lack.color)},
                         {"index", lack.index},
                         {"de2000", Json::rounded(lack.de2000, 2)},
                         {"pixels", lack.pixels},
                         {"pictures", Json::array_of(lack.pictures)}}};
      });
  const std::optional<Ramp> ramp = coverage.best_new_ramp();
  const std::string table = ramp ? spell_ramp(ramp->name, ramp->length, ramp->stops) : "";
  findings.add("new_ramp", "The ramp that would help them most", ramp ? '\n' + table : "",
               ramp ? Json(table) : Json());
}

// `palette check FILE` means that file, even if the environment or a project names a palette.
bool is_plainly_a_palette(const PaletteCheckJob& job) {
  return !job.inputs.empty() && is_single_file(job.inputs[0]) &&
         !has_picture_extension(job.inputs[0], read_options(job.convert));
}

bool starts_with_palette(const PaletteCheckJob& job) {
  return is_plainly_a_palette(job) || (!job.inputs.empty() && job.palette.palette.empty());
}

}  // namespace

OptionList options_of(PaletteCheckJob& job) {
  OptionList list;
  list.inputs(job.inputs, "The palette, unless -p names it; then any pictures to hold against it");
  add_palette_options(list, job.palette);
  add_metric_option(list, job.colormap.metric);
  add_shade_target_options(list, job.colormap, 2);
  add_read_options(list, job.convert);
  list.idle_if(
      "without pictures", [&] { return job.inputs.size() == (starts_with_palette(job) ? 1 : 0); },
      job.convert);
  return list;
}

Path own_palette(const PaletteCheckJob& job) {
  return is_plainly_a_palette(job) ? job.inputs[0] : "";
}

Plan plan(const PaletteCheckJob& job, const PlanContext& context) {
  const bool is_first = starts_with_palette(job);
  const LoadedPalette loaded =
      load_palette(PaletteArgument{is_first ? job.inputs[0] : "", job.palette});
  const InputSet pictures(std::span(job.inputs).subspan(is_first ? 1 : 0),
                          {.read = read_options(job.convert), .selection = context.selection});
  const auto make = [job, pictures, loaded] {
    const Palette& palette = loaded.palette;
    Product product{.summary = "checked " + count_of(palette.size(), "colour")};
    Findings findings(product);
    check_entries(palette, findings);
    check_shades(palette, job.colormap, findings);
    if (pictures.size() > 0) {
      Coverage coverage(palette, job.colormap.metric);
      for_each_picture(pictures, product, [&](std::size_t i, Warnings& warnings) {
        const PreparedFile file = load_colors(pictures[i], loaded, job.convert);
        warnings = file.warnings;
        coverage.add(pictures[i].name(), file.layers[0].colors(), file.layers[0].keying());
      });
      check_coverage(palette, coverage, findings);
    }
    if (palette.ramps.empty()) list_ranges(palette, product);
    return product;
  };
  return single_step(loaded, {.make = make}, pictures);
}

BoundJob bind_palette_check_job() { return bind_job<PaletteCheckJob>(); }

}  // namespace palkiln
