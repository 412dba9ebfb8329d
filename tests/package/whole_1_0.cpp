// Calls every function that release 1.0 installed, and fills its structs by position. It must go on
// compiling as it is, and printing what it printed with 1.0, which is in whole_1_0.txt.
#include <numeric>

#include <fmt/format.h>
#include <palkiln/palkiln.h>

using namespace palkiln;

namespace {

void show(const char* what, const std::vector<std::uint8_t>& bytes) {
  const auto step = [](std::uint32_t sum, std::uint8_t byte) { return sum * 31 + byte; };
  fmt::print("{} {} {:08x}\n", what, bytes.size(),
             std::accumulate(bytes.begin(), bytes.end(), std::uint32_t{0}, step));
}

void colors() {
  const Srgb8 rust = from_hex("b06030").value();
  const Oklab lab = to_oklab(rust);
  const Oklab again = from_polar(inverse_toe(toe(lab.l)), chroma(lab), hue(lab));
  const Srgb pale = mix(to_srgb(rust), to_srgb(to_linear(kWhite)), 0.5);
  fmt::print("{} {} {:x} {:.3f} {:.3f}\n", to_hex(to_srgb8(to_linear(again))),
             to_hex(to_srgb8(pale)), to_number(rgb(0x123456)), to_oklab(pale).l,
             ciede2000(to_cielab(rust), to_cielab(pale)));
}

void tables(const Palette& palette, const IndexedImage& image) {
  const ColormapOptions options{
      16, Metric::kOklab, Solver::kRamp, 10, 45, kBlack, parse_ranges("16-31,32-47")};
  const Colormap classic = make_colormap(palette, classic_options(options));
  show("classic", classic.pixels);
  show("shaded", shade(image, classic, 8).pixels);
  show("blend", make_blend_table(palette, {BlendMode::kAdd, 0.5, Metric::kOklab}).pixels);
  fmt::print("{} rows\n", make_colormap(palette, options).height);
}

}  // namespace

int main() {
  Warnings warnings;
  const Palette desert = open_palette("desert", std::nullopt, &warnings);
  const Palette palette{desert.colors, 255, IndexSet::parse("1-3"), IndexSet::range(152, 155)};
  RgbaImage image(Size{40, 30});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      image.at(x, y) = with_alpha(rgb(x * 0x060100 + y * 0x000708), x == y ? 0 : 255);
  }

  for (const Dither dither : {Dither::kNone, Dither::kBayer, Dither::kDiffusion}) {
    const Converter converter(palette, {Metric::kEuclidean, 128, dither, 0.8, true});
    show("converted", converter.convert(image).pixels);
  }
  const IndexedImage indexed = Converter(palette).convert(image);
  Texture texture;
  texture.add_layer({with_key(indexed, 255)});
  save_texture("old.png", texture, palette);
  show("reread", Converter(palette).convert_file("old.png", &warnings).image().pixels);
  fmt::print("{} {} {} {} {}\n", used_indices(texture).to_string(), has_holes(indexed),
             full_level_count(image.size()), level_size(image.size(), 2).width,
             open_image("old.png", palette).pixels == to_rgba(indexed, colors_of(palette)).pixels);
  fmt::print("{} {}\n", to_rgba(indexed, palette).width, version().front());
  colors();
  tables(palette, indexed);
  try {
    open_palette("no such file");
  } catch (const Error&) {
    fmt::print("refused, {} warnings\n", warnings.size());
  }
}
