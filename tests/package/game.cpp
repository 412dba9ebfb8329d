// A game's tool, over the whole library.

#include <iostream>

#include <palkiln/palkiln.h>
#include <palkiln_tex.h>

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  const palkiln::Palette palette = palkiln::open_palette("desert");
  const palkiln::Converter converter(palette, {.dither = palkiln::Dither::kPattern});
  const palkiln::Texture texture = converter.convert_file(argv[1]);
  const palkiln::Colormap colormap = palkiln::make_colormap(palette, {.shades = 16});
  const palkiln::IndexedImage dim =
      palkiln::shade(converter.convert(palkiln::open_image(argv[1])), colormap, 8);
  palkiln::save_texture(argv[2], texture, palette);
  std::cout << dim.width << ' ' << palkiln_status_text(PALKILN_OK) << '\n';
} catch (const palkiln::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
