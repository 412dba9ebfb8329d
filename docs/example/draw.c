/* cc -I lib/runtime docs/example/draw.c -o draw
 * ./draw palettes/desert.pal colormap.bin sprite.tex > picture.ppm
 * Draws a sprite four times, ever farther into the dark. */

#include <stdio.h>

#include "palkiln_tex.h"

static size_t load(const char* path, uint8_t* buffer, size_t room) {
  FILE* file = fopen(path, "rb");
  const size_t size = file ? fread(buffer, 1, room, file) : 0;
  if (file) fclose(file);
  return size;
}

int main(int argc, char** argv) {
  static uint8_t palette[768], colormap[32 * 256], file[1 << 20], screen[128][512];
  palkiln_tex tex;
  if (argc != 4 || load(argv[1], palette, sizeof palette) != sizeof palette ||
      load(argv[2], colormap, sizeof colormap) != sizeof colormap) {
    return fputs("usage: draw PALETTE COLORMAP TEX\n", stderr), 2;
  }
  const palkiln_status status = palkiln_tex_open(&tex, file, load(argv[3], file, sizeof file));
  if (status != PALKILN_OK) return fprintf(stderr, "%s\n", palkiln_status_text(status)), 1;
  if (!palkiln_tex_matches_palette(&tex, palette)) fputs("the texture is stale\n", stderr);

  const palkiln_image image = palkiln_tex_image(&tex, 0, 0);
  for (int step = 0; step < 4; ++step) {
    const uint8_t* light = palkiln_colormap_row(colormap, 32, step, 4);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const int index = palkiln_image_at(&image, x, y);
        const int sx = 64 + 128 * step - tex.origin_x + x, sy = 116 - tex.origin_y + y;
        if (index != tex.transparent && sx >= 0 && sx < 512 && sy >= 0 && sy < 128) {
          screen[sy][sx] = light[index];
        }
      }
    }
  }
  printf("P6 512 128 255\n");
  for (int i = 0; i < 128 * 512; ++i) fwrite(&palette[3 * screen[i / 512][i % 512]], 3, 1, stdout);
  return 0;
}
