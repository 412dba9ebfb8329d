/* palkiln_tex.h: reads TEX textures and lights them through a colormap.
 *
 * Copy this file into your engine. It is C99, and valid C++. It allocates nothing and does no I/O:
 * it views a file that you have in memory. MIT licence; part of palkiln. */

#ifndef PALKILN_TEX_H
#define PALKILN_TEX_H

#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(readability-identifier-naming) */

#ifdef __cplusplus
#define PALKILN_CAST(type, value) static_cast<type>(value)
#else
#define PALKILN_CAST(type, value) ((type)(value))
#endif

typedef enum palkiln_status {
  PALKILN_OK = 0,
  PALKILN_NOT_TEX,
  PALKILN_UNKNOWN_VERSION,
  PALKILN_BAD_HEADER,
  PALKILN_WRONG_SIZE
} palkiln_status;

typedef struct palkiln_tex {
  const uint8_t* indices; /* Of all levels and layers. */
  size_t index_count;
  int width, height; /* Of level 0. */
  int levels, layers;
  int transparent;                    /* The index of a hole, or -1. */
  int has_origin, origin_x, origin_y; /* To place a sprite at p, draw its corner at p - origin. */
  int column_major;
  uint32_t palette_crc; /* 0 means unchecked. */
} palkiln_tex;

/* One layer of one level. The index at (x, y) is indices[x * x_step + y * y_step]. */
typedef struct palkiln_image {
  const uint8_t* indices;
  int width, height;
  int x_step, y_step;
} palkiln_image;

static inline const char* palkiln_status_text(palkiln_status status) {
  return status == PALKILN_OK                ? "no error"
         : status == PALKILN_NOT_TEX         ? "not a TEX file"
         : status == PALKILN_UNKNOWN_VERSION ? "a TEX version that this reader does not know"
         : status == PALKILN_BAD_HEADER      ? "a field of the TEX header is out of range"
                                             : "the TEX file is cut short, or too long";
}

static inline int palkiln_level_side(int side, int level) {
  return level < 15 && side >> level > 0 ? side >> level : 1;
}

/* The number of indices in the levels before `level`. */
static inline uint64_t palkiln_level_start(const palkiln_tex* tex, int level) {
  uint64_t area = 0;
  for (int i = 0; i < level; ++i) {
    area += PALKILN_CAST(uint64_t, palkiln_level_side(tex->width, i)) *
            PALKILN_CAST(uint64_t, palkiln_level_side(tex->height, i));
  }
  return area * PALKILN_CAST(uint64_t, tex->layers);
}

static inline int palkiln_u16(const uint8_t* bytes) { return bytes[0] | bytes[1] << 8; }

/* Checks a whole file, whatever it holds. If it is good, `tex` views it: keep the bytes alive. */
static inline palkiln_status palkiln_tex_open(palkiln_tex* tex, const void* file, size_t size) {
  const uint8_t* b = PALKILN_CAST(const uint8_t*, file);
  palkiln_tex found;
  if (size < 4 || b[0] != 'P' || b[1] != 'K' || b[2] != 'T' || b[3] != 'X') return PALKILN_NOT_TEX;
  if (size < 24) return PALKILN_WRONG_SIZE;
  if (b[4] != 1) return PALKILN_UNKNOWN_VERSION;

  found.indices = b + 24;
  found.index_count = size - 24;
  found.column_major = b[5] & 1;
  found.transparent = (b[5] & 2) != 0 ? b[6] : -1;
  found.has_origin = (b[5] & 4) != 0;
  found.levels = b[7];
  found.width = palkiln_u16(b + 8);
  found.height = palkiln_u16(b + 10);
  found.origin_x = (palkiln_u16(b + 12) ^ 0x8000) - 0x8000;
  found.origin_y = (palkiln_u16(b + 14) ^ 0x8000) - 0x8000;
  found.layers = palkiln_u16(b + 16);
  found.palette_crc = PALKILN_CAST(uint32_t, palkiln_u16(b + 20)) |
                      PALKILN_CAST(uint32_t, palkiln_u16(b + 22)) << 16;

  if (b[5] > 7 || found.levels == 0 || found.layers == 0 || palkiln_u16(b + 18) != 0 ||
      found.width < 1 || found.width > 16384 || found.height < 1 || found.height > 16384) {
    return PALKILN_BAD_HEADER;
  }
  if (palkiln_level_start(&found, found.levels) != found.index_count) return PALKILN_WRONG_SIZE;
  *tex = found;
  return PALKILN_OK;
}

/* A level or layer that the texture does not have gives the nearest that it has. */
static inline palkiln_image palkiln_tex_image(const palkiln_tex* tex, int level, int layer) {
  palkiln_image image;
  level = level < 0 ? 0 : level < tex->levels ? level : tex->levels - 1;
  layer = layer < 0 ? 0 : layer < tex->layers ? layer : tex->layers - 1;
  image.width = palkiln_level_side(tex->width, level);
  image.height = palkiln_level_side(tex->height, level);
  image.x_step = tex->column_major ? image.height : 1;
  image.y_step = tex->column_major ? 1 : image.width;
  image.indices = tex->indices + palkiln_level_start(tex, level) +
                  PALKILN_CAST(size_t, layer) * PALKILN_CAST(size_t, image.width) *
                      PALKILN_CAST(size_t, image.height);
  return image;
}

/* (x, y) must be inside the image. */
static inline uint8_t palkiln_image_at(const palkiln_image* image, int x, int y) {
  return image->indices[x * image->x_step + y * image->y_step];
}

/* 0 if the texture is stale: a colour that it uses is not the one in these 768 bytes of R, G, B. */
static inline int palkiln_tex_matches_palette(const palkiln_tex* tex, const uint8_t* palette) {
  uint8_t used[256] = {0};
  uint32_t crc = 0xffffffffU;
  for (size_t i = 0; i < tex->index_count; ++i) used[tex->indices[i]] = 1;
  for (int i = 0; i < 768; ++i) {
    if (!used[i / 3] || i / 3 == tex->transparent) continue;
    crc ^= palette[i];
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xedb88320U : 0);
  }
  return tex->palette_crc == 0 || tex->palette_crc == ~crc;
}

/* The 256 entries of a colormap with `shades` rows that light a pixel at this distance:
 * pixel = row[index]. Find it once for a wall column, a floor row or a sprite. */
static inline const uint8_t* palkiln_colormap_row(const uint8_t* colormap, int shades,
                                                  double distance, double view_distance) {
  const double row = shades * distance / view_distance;
  return colormap + 256 * (row >= shades ? shades - 1 : row > 0 ? PALKILN_CAST(int, row) : 0);
}

/* For a colormap of two phases, which is two sets of `shades` rows. Give this the result of
 * palkiln_colormap_row, and it gives the row for the screen's pixel (x, y). Along a column or span
 * the two rows alternate, so find both once and swap them at each pixel. */
static inline const uint8_t* palkiln_colormap_phase(const uint8_t* row, int shades, int x, int y) {
  return row + 256 * shades * ((x + y) & 1);
}

/* The 256 entries of `swap --cycle`'s table for this moment: pixel = row[step[index]]. `steps` is
 * the file's size over 256, and `seconds` is not negative. Find it once for a frame. */
static inline const uint8_t* palkiln_cycle_step(const uint8_t* tables, int steps, double seconds,
                                                double steps_per_second) {
  return tables + 256 * (PALKILN_CAST(int64_t, seconds * steps_per_second) % steps);
}

/* NOLINTEND(readability-identifier-naming) */

#endif
