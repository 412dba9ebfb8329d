#include "palkiln/jobs/palette/palette_jobs.h"

#include <fmt/format.h>

#include "palkiln/analysis/alignment.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/palettes/cube_lut.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/terminal.h"
#include "palkiln/quantize/matcher.h"
#include "palkiln/report/swatches.h"

namespace palkiln {

namespace {

Product write_tints(const PaletteConvertJob& job, const Palette& plain) {
  std::vector<Palette> palettes = {plain};
  for (const Srgb8 tint : job.tints) {
    for (int step = 1; step <= job.tint_steps; ++step) {
      Palette& tinted = palettes.emplace_back(plain);
      const double share = job.tint_strength * step / job.tint_steps;
      for (const std::uint8_t index : plain.visible().indices())
        tinted.colors[index] = to_srgb8(mix(to_srgb(plain[index]), to_srgb(tint), share));
    }
  }
  const Path& path = job.output.path;
  const std::string format = output_format(job.output);
  return {.files = {{path, encode_palettes(palettes, format, path)}},
          .summary = fmt::format("wrote {} to {} as {}", count_of(palettes.size(), "palette"),
                                 path.generic_string(), format),
          .figures = {{"output", path.generic_string()},
                      {"format", format},
                      {"color_count", plain.size()},
                      {"palette_count", palettes.size()}}};
}

// Art knows a ramp by its name. So a palette that is converted again, after an edit, takes its
// names from the palette of ramps that it replaces.
std::vector<std::string> names_from(const Path& replaced, const Palette& palette) try {
  if (!file_status(replaced)) return {};
  const Palette old = make_palette(read_palette(replaced));
  const EntryMap map = align_if_related(old, palette);
  std::vector<std::string> labels(palette.colors.size());
  for (const Ramp& ramp : old.ramps) {
    for (const std::uint8_t index : map.image_of(ramp.entries()).indices())
      labels[index] = ramp.name;
  }
  return labels;
} catch (const Error&) {
  return {};
}

}  // namespace

void add_palette_argument(OptionList& list, PaletteArgument& argument, PaletteUse use) {
  list.palette("input", argument.input, "The palette, in place of -p").is_positional = true;
  add_palette_options(list, argument.options, use);
  list.idle_if(
      "beside a palette that is named without it", [&] { return !argument.input.empty(); },
      argument.options.palette);
}

LoadedPalette load_palette(const PaletteArgument& argument) {
  return load_palette(argument.settled());
}

void add_palette_output(OptionList& list, PaletteOutput& output) {
  list.output("FILE", output.path, "The palette to write");
  list.choice("format", output.format, palette_format_names(),
              "The format to write, if not the output's extension (.pal is raw)")
      .is_common = true;
}

std::string output_format(const PaletteOutput& output) {
  return output.format.empty() ? palette_format_for(output.path) : output.format;
}

Product write_palette(const Palette& palette, const PaletteOutput& output) {
  const std::string format = output_format(output);
  Product product{.files = {{output.path, encode_palette(palette, format, output.path)}},
                  .summary = fmt::format("wrote {} to {} as {}", count_of(palette.size(), "colour"),
                                         output.path.generic_string(), format),
                  .figures = {{"output", output.path.generic_string()},
                              {"format", format},
                              {"color_count", palette.size()}}};
  const auto warn = [&](const Message& text) {
    product.warnings.push_back({Warning::Kind::kChanged, text, output.path.generic_string()});
  };

  const std::optional<PaletteFile> back = read_back_palette(product.files[0].bytes, format);
  if (!back) return product;
  if (back->colors.size() < palette.colors.size()) {
    warn(fmt::format("equal colours side by side look like one swatch, so it will be read as {}",
                     count_of(back->colors.size(), "colour")));
  } else if (!std::equal(palette.colors.begin(), palette.colors.end(), back->colors.begin())) {
    // Six-bit values are scaled up when they are read, whether or not they were meant as such.
    const bool is_scaled = std::ranges::equal(
        product.files[0].bytes, encode_palette(palette, palette_format_names().front()));
    warn(!is_scaled ? "its colours were rounded to 6 bits"
                    : Message::format("no value is above 63, so read it with {}",
                                      Flag("--palette-bits", 8)));
  }
  if (palette.transparent && make_palette(*back).transparent != palette.transparent) {
    warn(Message::format("it does not mark the transparent index; read it with {}",
                         Flag("--transparent", *palette.transparent)));
  } else if (const std::optional<std::uint8_t> key = make_palette(*back).transparent;
             key && !palette.transparent) {
    warn(Message::format("its entry {} will be taken for the key; read it with {}", *key,
                         Flag("--transparent", "none")));
  }
  const IndexSet own = palette.visible() - palette.excluded,
                 read = make_palette(*back).visible() - back->filler;
  if (const IndexSet gained = read - IndexSet::range(0, palette.size() - 1); !gained.empty())
    warn(Message::format("its filler {0} will be taken for colours; read it with {1}",
                         gained.to_string(), Flag("--exclude", gained.to_string())));
  const auto is_lost = [&](std::uint8_t index) { return palette[index] == back->colors.back(); };
  if (!(own & back->filler).empty() &&
      std::ranges::none_of((own - back->filler).indices(), is_lost))
    warn("its last colour will be taken for filler; .act, .gpl and .hex keep it");
  return product;
}

OptionList options_of(PaletteShowJob& job) {
  OptionList list;
  list.output("FILE", job.output, "A labelled sheet to write, as .png").is_required = false;
  add_palette_argument(list, job.palette);
  return list;
}

Plan plan(const PaletteShowJob& job) {
  check_extension(job.output, ".png");
  const LoadedPalette loaded = load_palette(job.palette);
  const auto make = [job, loaded] {
    const Palette& palette = loaded.palette;
    Json::Array colors;
    for (const Srgb8 color : palette.colors) colors.emplace_back(to_hex(color));
    Product product{.summary = count_of(colors.size(), "colour"),
                    .figures = {{"format", loaded.format}, {"colors", colors}}};
    Json::Object ramps;
    for (const Ramp& ramp : palette.ramps)
      ramps.emplace_back(ramp.name, ramp.entries().to_string());
    if (!ramps.empty()) product.figures.emplace_back("ramps", ramps);
    if (job.output.empty()) {
      product.text = swatches_as_text(palette, wants_color(stdout));
    } else {
      product.files = {{job.output, encode_png(draw_swatch_sheet(palette, loaded.caption()))}};
      product.summary = fmt::format("drew {} in {}", product.summary, job.output.generic_string());
    }
    return product;
  };
  return single_step(loaded, {.output = job.output, .make = make, .variant = loaded.caption()});
}

OptionList options_of(PaletteConvertJob& job) {
  OptionList list;
  add_palette_output(list, job.output);
  list.add_each("tint", job.tints, color_syntax(),
                "Add copies of the palette that pass toward this colour, for a flash");
  list.integer("tint-steps", job.tint_steps, 1, 255, "How many copies each tint adds");
  list.number("tint-strength", job.tint_strength, 0, 1, "How far the last copy goes, from 0 to 1");
  add_palette_argument(list, job.palette, PaletteUse::kLighting);
  list.idle_if(
      Message::format("without {}", Flag("--tint")), [&] { return job.tints.empty(); },
      job.tint_steps, job.tint_strength);
  return list;
}

Plan plan(const PaletteConvertJob& job, const PlanContext& context) {
  PaletteOutput output{job.output.path, output_format(job.output)};
  if (output.format == "playpal" && job.palette.options.engine == Engine::kHexen)
    output.format = "hexen-playpal";
  LoadedPalette loaded = load_palette(job.palette);
  if (std::ranges::any_of(loaded.labels, std::not_fn(&std::string::empty))) {
    IndexSet unused;
    for (int index = 0; index < std::ssize(loaded.labels); ++index) {
      if (loaded.labels[index] == kUnusedLabel && loaded.palette[index] == kBlack)
        unused.insert(index);
    }
    std::ranges::replace(loaded.labels, kUnusedLabel, "");
    loaded.palette = with_ramps(loaded.palette, loaded.labels, unused);
  } else if (output.format == "ramps" && loaded.palette.ramps.empty() && !context.project_folder) {
    loaded.palette = with_ramps(loaded.palette, names_from(output.path, loaded.palette));
  }
  return single_step(loaded, {.output = output.path, .make = [=] {
                                return job.tints.empty() ? write_palette(loaded.palette, output)
                                                         : write_tints(job, loaded.palette);
                              }});
}

OptionList options_of(PaletteLutJob& job) {
  OptionList list;
  list.output("FILE", job.output, "The table to write, as .cube");
  list.integer("lut-size", job.lut_size, 2, 129, "Points along each edge of the cube");
  add_palette_argument(list, job.palette);
  add_metric_option(list, job.metric);
  return list;
}

Plan plan(const PaletteLutJob& job) {
  check_extension(job.output, ".cube");
  const LoadedPalette loaded = load_palette(job.palette);
  const auto make = [job, palette = loaded.palette] {
    const Matcher matcher(palette, palette.matchable(), job.metric);
    return Product{.files = {{job.output, encode_cube_lut(job.lut_size,
                                                          [&](Srgb8 color) {
                                                            return palette[matcher.nearest(color)];
                                                          })}},
                   .summary = fmt::format("wrote a cube of {} points a side to {}", job.lut_size,
                                          job.output.generic_string()),
                   .figures = {{"output", job.output.generic_string()}}};
  };
  return single_step(loaded, {.output = job.output, .make = make});
}

BoundJob bind_palette_show_job() { return bind_job<PaletteShowJob>(); }

BoundJob bind_palette_convert_job() { return bind_job<PaletteConvertJob>(); }

BoundJob bind_palette_lut_job() { return bind_job<PaletteLutJob>(); }

}  // namespace palkiln
