#include "palkiln/report/compare_page.h"

#include "palkiln/base/byte_writer.h"
#include "palkiln/base/embedded.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/path.h"
#include "palkiln/base/text.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/formats/zlib.h"
#include "palkiln/image/frame_names.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/report/page_files.h"

namespace palkiln {
namespace {

std::string to_base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i)
      bits |= static_cast<std::uint8_t>(group[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string packed(ByteView bytes) { return to_base64(as_text(deflate(bytes))); }

// Red, green, blue and alpha, each as a plane, which deflates better. Nothing is kept of a hole.
Bytes planes_of(const RgbaImage& image) {
  Bytes planes;
  for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b, &Rgba8::a}) {
    for (const Rgba8& pixel : image.pixels) planes.push_back(pixel.a == 0 ? 0 : pixel.*channel);
  }
  return planes;
}

// The indices, and then 1 for each hole.
Bytes planes_of(const IndexedImage& image) {
  Bytes planes = image.pixels;
  append(planes, generate(image.size(), [&](int x, int y) -> std::uint8_t {
                   return image.is_hole(x, y) ? 1 : 0;
                 }).pixels);
  return planes;
}

// For each cell of a colormap, how far its target lies from its true shade: red, green and blue,
// each as a plane of signed bytes.
Bytes aims_of(const Variant& variant) {
  const ShadeTargets targets(variant.palette, variant.lighting);
  const int rows = variant.shades.count();
  Bytes planes(std::size_t{3} * rows * kPaletteSize);
  for (int row = 0; row < rows; ++row) {
    const double darkness = darkness_at(row, rows, variant.lighting);
    for (int index = 0; index < variant.palette.size(); ++index) {
      const std::array<int, 3> lead = targets.lead_of(index, darkness);
      for (int channel = 0; channel < 3; ++channel)
        planes[(channel * rows + row) * kPaletteSize + index] =
            static_cast<std::uint8_t>(lead[channel]);
    }
  }
  return planes;
}

Json::Array channels_of(Srgb8 color) { return {color.r, color.g, color.b}; }

Json::Object to_json(const Making& making, Json figures) {
  return {{"choices", making.choices},
          {"commands", Json::array_of(making.commands)},
          {"tables", Json::array_of(making.tables)},
          {"figures", std::move(figures)}};
}

// With no "<" in it, nothing in a file's name can end the script element.
std::string as_script_text(const Json& data) {
  std::string text;
  for (const char c : data.dump()) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

ComparePage::ComparePage(std::string title, ColormapOptions lighting)
    : title_(std::move(title)), lighting_(std::move(lighting)) {}

void ComparePage::add_palette(const std::string& name, const Palette& palette,
                              const UnlitView& walls) {
  Json::Array colors;
  for (const Rgba8 color : colors_of(palette)) colors.emplace_back(channels_of(color.rgb()));
  palettes_.emplace_back(
      Json::Object{{"name", name},
                   {"colors", std::move(colors)},
                   {"visible", Json::array_of(palette.visible().indices())},
                   {"fullbrights", Json::array_of(palette.glowing().indices())},
                   {"walls", Json::Object{{"width", walls.texels.width},
                                          {"texels", packed(walls.texels.pixels)},
                                          {"rows", packed(walls.rows.pixels)}}}});
}

void ComparePage::add_conversion(const Making& making, const ImageQuality& quality,
                                 const MaterialUses& materials) {
  // Under a coloured light even row 0 depends on the colormap, which the reader may change.
  const Json figures = Json::Object{{"error", quality.mean_de2000()},
                                    {"blurred", quality.blurred_de2000()},
                                    {"lost", quality.lost_edges_percent()}};
  Json::Object facts = to_json(making, lighting_.light == kWhite ? figures : Json()), shares;
  for (const auto& [name, use] : materials) shares.emplace_back(name, use.one_ramp_percent());
  facts.emplace_back("materials", std::move(shares));
  conversions_.emplace_back(std::move(facts));
}

void ComparePage::add_colormap(const Making& making, const Variant& variant) {
  Json::Object facts = to_json(making, to_json(variant.quality));
  facts.emplace_back("cells", packed(variant.shades.table.pixels));
  facts.emplace_back("aims", packed(aims_of(variant)));
  colormaps_.emplace_back(std::move(facts));
}

bool ComparePage::add_picture(const ComparedPicture& picture) {
  const std::string source = packed(planes_of(picture.source));
  Json::Array results(picture.results.size());
  parallel_for(results.size(),
               [&](std::size_t i) { results[i] = packed(planes_of(picture.results[i])); });
  std::size_t size = source.size();
  for (const Json& result : results) size += result.text().size();
  if (size > room_) return false;
  room_ -= size;

  const std::optional<Point>& origin = picture.source.origin;
  const Sequence sequence = sequence_of(Path(picture.name).replace_extension().string());
  pictures_.emplace_back(
      Json::Object{{"name", picture.name},
                   {"actor", sequence.actor},
                   {"direction", sequence.direction},
                   {"width", picture.source.width},
                   {"height", picture.source.height},
                   {"origin", origin ? Json(Json::Array{origin->x, origin->y}) : Json()},
                   {"source", source},
                   {"results", std::move(results)}});
  return true;
}

Bytes ComparePage::finish(Json::Object ours, std::size_t measured) {
  Json::Array darkness;
  for (int row = 0; row < lighting_.shades; ++row)
    darkness.emplace_back(darkness_at(row, lighting_.shades, lighting_));
  Json::Object data = {{"title", title_},
                       {"fade", channels_of(lighting_.fade)},
                       {"light", channels_of(lighting_.light)}};
  data.emplace_back("darkness", std::move(darkness));
  data.emplace_back("measured", measured);
  data.emplace_back("ours", std::move(ours));
  data.emplace_back("notes", std::move(notes_));
  data.emplace_back("palettes", std::move(palettes_));
  data.emplace_back("conversions", std::move(conversions_));
  data.emplace_back("colormaps", std::move(colormaps_));
  data.emplace_back("pictures", std::move(pictures_));
  const std::string text = as_script_text(std::move(data));
  return assemble_page("page.html", std::array{EmbeddedFile{"data", as_bytes(text)}});
}

}  // namespace palkiln
