#include "palkiln/report/compare_page.h"

#include "palkiln/base/byte_writer.h"
#include "palkiln/base/embedded.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/formats/zlib.h"

namespace palkiln {
namespace {

std::string packed(ByteView bytes) { return to_base64(as_text(deflate(bytes))); }

// Red, green, blue and alpha, each as a plane, which deflates better. Nothing is kept of a hole.
Bytes planes_of(const RgbaImage& image) {
  Bytes planes;
  for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b, &Rgba8::a}) {
    for (const Rgba8& pixel : image.pixels) planes.push_back(pixel.a == 0 ? 0 : pixel.*channel);
  }
  return planes;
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

// Replaces each {{name}} in the page by that file of page/, and {{data}} by `data`.
Bytes assemble(std::string_view data) {
  const auto file = [](std::string_view name) {
    return as_text(embedded_file("lib/palkiln/report/page/" + std::string(name)));
  };
  ByteWriter out;
  std::string_view rest = file("page.html");
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    const std::string_view name = rest.substr(open + 2, close - open - 2);
    out.text(rest.substr(0, open));
    out.text(name == "data" ? data : file(name));
    rest.remove_prefix(close + 2);
  }
  out.text(rest);
  return out.finish();
}

}  // namespace

ComparePage::ComparePage(std::string title, ColormapOptions lighting)
    : title_(std::move(title)), lighting_(std::move(lighting)) {}

void ComparePage::add_conversion(Json::Object choices, const std::string& command,
                                 const ImageQuality& quality) {
  conversions_.emplace_back(Json::Object{{"choices", std::move(choices)},
                                         {"command", command},
                                         {"mean_de2000", Json::rounded(quality.mean_de2000(), 2)}});
}

void ComparePage::add_colormap(Json::Object choices, const std::string& command,
                               const Variant& variant, const IndexedImage& view) {
  Json::Array colors;
  for (const Rgba8 color : colors_of(variant.palette))
    colors.emplace_back(Json::Array{color.r, color.g, color.b});
  colormaps_.emplace_back(Json::Object{{"choices", std::move(choices)},
                                       {"command", command},
                                       {"colors", std::move(colors)},
                                       {"transparent", variant.palette.transparent},
                                       {"table", packed(variant.colormap.pixels)},
                                       {"view", packed(view.pixels)},
                                       {"view_width", view.width},
                                       {"figures", to_json(variant.quality)}});
}

void ComparePage::add_picture(const ComparedPicture& picture) {
  Json::Array results(picture.results.size());
  parallel_for(results.size(),
               [&](std::size_t i) { results[i] = packed(picture.results[i].pixels); });
  const Point origin = picture.source.origin.value_or(Point{});
  pictures_.emplace_back(Json::Object{{"name", picture.name},
                                      {"width", picture.source.width},
                                      {"height", picture.source.height},
                                      {"origin", Json::Array{origin.x, origin.y}},
                                      {"source", packed(planes_of(picture.source))},
                                      {"results", std::move(results)}});
}

Bytes ComparePage::finish(const Json::Object& start) {
  const auto channels = [](Srgb8 color) { return Json::Array{color.r, color.g, color.b}; };
  Json::Array darkness;
  for (int row = 0; row < lighting_.shades; ++row)
    darkness.emplace_back(darkness_at(row, lighting_.shades, lighting_));
  Json::Object data = {{"title", title_},
                       {"fade", channels(lighting_.fade)},
                       {"light", channels(lighting_.light)},
                       {"shades", lighting_.shades},
                       {"darkness", std::move(darkness)},
                       {"start", start}};
  data.emplace_back("conversions", std::move(conversions_));
  data.emplace_back("colormaps", std::move(colormaps_));
  data.emplace_back("pictures", std::move(pictures_));
  return assemble(as_script_text(std::move(data)));
}

}  // namespace palkiln
