#include "palkiln/formats/palettes/palette_file.h"

#include <algorithm>
#include <array>
#include <set>

#include "palkiln/base/embedded.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/aseprite/aseprite_file.h"
#include "palkiln/formats/c_source.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/png/png_chunks.h"
#include "palkiln/formats/text_file.h"
#include "palkiln/formats/unread_formats.h"
#include "palkiln/formats/zip.h"
#include "palkiln/palette/engine_rules.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

struct PaletteReader {
  std::string_view name;
  bool (*recognizes)(ByteView);
  PaletteFile (*decode)(ByteView, const PaletteReadOptions&);
  bool is_certain = false;  // A raw palette can never pass for this format.
};

PaletteFile decode_wad(ByteView bytes, const PaletteReadOptions& options) {
  return palette_of_wad(WadReader(bytes), options);
}

PaletteFile decode_as_text(ByteView bytes, const PaletteReadOptions& /*options*/) {
  return decode_text_palette(decode_text(bytes));
}

// Signatures first, then text, then the formats that only their size gives away.
constexpr auto kReaders = std::to_array<PaletteReader>({
    {"wad", is_wad, decode_wad},
    {"riff", is_riff_palette, decode_riff_palette, true},
    {"adobe-ase", is_adobe_swatches, decode_adobe_swatches},
    {"aseprite", is_aseprite, decode_aseprite_palette},
    {"animator-col", is_animator_col, decode_animator_col},
    {"ramps", is_ramps_toml, decode_ramps_toml, true},
    {"json", is_json_palette, decode_json_palette, true},
    {"xml", is_xml_palette, decode_xml_palette, true},
    {"text", is_text_palette, decode_as_text, true},
    {"aco", is_aco, decode_aco},
    {"picture", is_palette_picture, decode_palette_picture},
    {"krita", is_krita_palette, decode_krita_palette, true},
    {"procreate", is_procreate_palette, decode_procreate_palette, true},
    {"pk3", is_zip, decode_pk3_palette},
    {"raw", is_raw_palette, decode_raw_palette},
    {"act", is_act, decode_act},
    {"build", is_build_palette, decode_build_palette},
    {"playpal", is_playpal, decode_playpal},
});

struct PaletteWriter {
  std::string_view name;
  std::string_view extensions;
  Bytes (*encode)(const Palette&);
  bool is_c_array = false;  // The bytes are written as source code.
};

constexpr auto kWriters = std::to_array<PaletteWriter>({
    {"raw", ".pal .lmp .raw .bin", encode_raw_palette},
    {"raw6", ".vga .col", encode_raw6_palette},
    {"act", ".act", encode_act},
    {"jasc", ".psppalette .jasc", encode_jasc},
    {"riff", ".riff", encode_riff_palette},
    {"gpl", ".gpl", encode_gpl},
    {"hex", ".hex", encode_hex_list},
    {"ramps", ".toml", encode_ramps_toml},
    {"paintnet", ".txt", encode_paint_net},
    {"png", ".png", encode_palette_png},
    {"rgb-png", "", encode_palette_row},
    {"playpal", "", encode_playpal},
    {"hexen-playpal", "", encode_hexen_playpal},
    {"c", ".h .c", encode_raw_palette, true},
});

const PaletteWriter& writer_named(std::string_view name) {
  const auto writer = std::ranges::find(kWriters, name, &PaletteWriter::name);
  if (writer == kWriters.end()) throw UsageError("there is no palette format named \"{}\"", name);
  return *writer;
}

// Programs pad a palette to 256 entries by repeating one colour. No file says whether the first of
// those repeats is a real colour. It is taken to be real if that gives a round number of colours.
void find_filler(PaletteFile& file) {
  constexpr int kLeastFiller = 8;
  const std::vector<Srgb8>& colors = file.colors;
  int first = static_cast<int>(colors.size());
  while (first > 0 && colors[first - 1] == colors.back()) --first;
  const bool is_own_too = first % 8 == 7 || first == 3 || first < 2;
  if (colors.size() != kPaletteSize || kPaletteSize - first < kLeastFiller || file.is_doom ||
      has_word("ramps json hex gpl", file.format))
    return;
  file.filler = IndexSet::range(first + (is_own_too ? 1 : 0), kPaletteSize - 1);
  if (!is_own_too && first % 4 != 0 &&
      std::count(colors.begin(), colors.begin() + first, colors.back()) == 0) {
    file.warnings.push_back(
        {Warning::Kind::kAssumed,
         fmt::format(
             "its entries {} are all {}, and were taken for filler; if the first is a colour, "
             "save the palette as .hex or .gpl",
             file.filler.to_string(), to_hex(colors.back()))});
  }
}

PaletteFile decode_as(const PaletteReader& reader, ByteView bytes,
                      const PaletteReadOptions& options) {
  PaletteFile file = reader.decode(bytes, options);
  if (file.format.empty()) file.format = reader.name;
  if (file.colors.empty()) throw Error("it holds no colours");
  if (file.colors.size() > kPaletteSize) {
    throw Error(
        "it has {} colours, and a palette at most 256; `palkiln palette fit` makes one from "
        "pictures",
        file.colors.size());
  }
  if (options.number != 0 && !file.is_doom)
    throw Error("it holds one palette, so {} can only be 0", Flag("--palette-number"));
  find_filler(file);
  return file;
}

}  // namespace

PaletteFile from_color_table(std::span<const Rgba8> entries) {
  PaletteFile file;
  for (const Rgba8 color : entries) file.colors.push_back(color.rgb());
  const auto clear = std::ranges::find(entries, 0, &Rgba8::a);
  if (clear != entries.end() && std::ranges::any_of(entries, &Rgba8::a))
    file.marked_transparent = clear - entries.begin();
  return file;
}

PaletteFile decode_palette(ByteView bytes, const PaletteReadOptions& options) {
  // A raw palette can begin like any signature, so after a failure the next format is tried. But a
  // file that is certainly of one format must not pass for another by its size.
  std::optional<Error> first_failure;
  for (const PaletteReader& reader : kReaders) {
    if (!reader.recognizes(bytes)) continue;
    try {
      return decode_as(reader, bytes, options);
    } catch (const Error& error) {
      if (reader.is_certain || is_png(bytes)) throw;
      if (!first_failure) first_failure = error;
    }
  }
  if (first_failure) throw Error("{}", first_failure->message());
  if (const std::string why = why_unread(bytes, options.path); !why.empty()) throw Error("{}", why);
  // Text with no colour in its first lines gets the text reader's error, which names the line.
  if (!bytes.empty() && std::ranges::count(bytes, 0) == 0 && std::ranges::count(bytes, '\n') != 0)
    decode_as_text(bytes, options);

  const bool is_too_many = bytes.size() > 768 && bytes.size() % 3 == 0;
  throw Error(
      "it has {} bytes{}, and is in no palette format that palkiln reads; a raw palette has 768 "
      "(256 colours of R, G, B){}",
      bytes.size(), is_too_many ? fmt::format(", enough for {} colours", bytes.size() / 3) : "",
      is_too_many ? ", and `palkiln palette fit` makes one from pictures" : "");
}

PaletteFile built_in_palette(std::string_view name, int number) {
  PaletteFile file =
      decode_palette(embedded_file(name == "desert" ? "palettes/desert.toml" : "palettes/vga.pal",
                                   embedded_palettes()),
                     {number});
  file.format = "built-in";
  file.takes_bits = false;
  file.filler = {};
  return file;
}

std::vector<std::string> palette_format_names() {
  std::vector<std::string> names(kWriters.size());
  std::ranges::transform(kWriters, names.begin(), &PaletteWriter::name);
  return names;
}

std::string palette_format_for(const Path& path) {
  for (const PaletteWriter& writer : kWriters) {
    if (has_word(writer.extensions, extension_of(path))) return std::string(writer.name);
  }
  if (!path.has_extension()) return "raw";
  throw UsageError("{}: the extension does not tell which format to write; give {}",
                   path.generic_string(), flag_with_choices("--format", palette_format_names()));
}

Bytes encode_palette(const Palette& palette, std::string_view format, const Path& path) {
  const PaletteWriter* writer = &writer_named(format);
  Bytes bytes = writer->encode(palette);
  if (!writer->is_c_array) return bytes;
  CConstants constants = {{"COLORS", palette.size()},
                          {"TRANSPARENT", palette.transparent ? *palette.transparent : -1}};
  std::set<std::string> taken;
  for (const Ramp& ramp : palette.ramps) {
    std::string name = to_upper(c_identifier(ramp.name));
    while (!taken.insert(name).second) name += fmt::format("_{}", ramp.first);
    append(constants, {{name + "_START", ramp.first}, {name + "_LENGTH", ramp.length}});
  }
  return encode_c_array(bytes, path, "rgb", constants);
}

Bytes encode_palettes(std::span<const Palette> palettes, std::string_view format,
                      const Path& path) {
  const PaletteWriter& writer = writer_named(format);
  if (writer.encode != encode_raw_palette && writer.encode != encode_raw6_palette)
    throw UsageError("{}: the format {} has no room for {}; give {}, raw6 or c",
                     path.generic_string(), format, Flag("--tint"), Flag("--format", "raw"));
  Bytes bytes;
  for (const Palette& palette : palettes) append(bytes, writer.encode(palette));
  return writer.is_c_array
             ? encode_c_array(bytes, path, "rgb", {{"PALETTES", static_cast<int>(palettes.size())}})
             : bytes;
}

std::optional<PaletteFile> read_back_palette(ByteView written, std::string_view format) {
  return writer_named(format).is_c_array ? std::nullopt : std::optional(decode_palette(written));
}

Palette make_palette(const PaletteFile& file, std::optional<Engine> engine) {
  Palette palette{file.colors, file.marked_transparent, {}, file.glowing, file.ramps};
  palette.excluded = uncovered_entries(palette) | file.filler;
  palette.reserved = file.reserved;
  palette.spare = file.spare;
  palette.shadow_hue = file.shadow_hue;
  for (const Ramp& ramp : file.ramps) {
    if (ramp.cycle > 0) palette.cycles.push_back({ramp.entries(), ramp.cycle});
  }
  if (engine) {
    palette.transparent = transparent_index_of(*engine);
    palette.fullbright = palette.fullbright | fullbrights_of(*engine);
  }
  if (engine || !file.ramps.empty()) return palette;
  if (file.is_doom) return {.colors = file.colors, .fullbright = file.glowing};
  for (std::size_t index = 0; index < file.colors.size() && !file.marked_transparent; ++index) {
    if (file.colors[index] == kKeyPink) palette.transparent = index;
  }
  palette.is_key_guessed = palette.transparent != file.marked_transparent;
  return palette;
}

std::vector<std::string> built_in_palette_names() { return {"desert", "vga"}; }

}  // namespace palkiln
