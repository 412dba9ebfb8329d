#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "palkiln/base/warning.h"
#include "palkiln/color/color_space.h"
#include "palkiln/image/image.h"
#include "palkiln/image/passes.h"
#include "palkiln/image/row_stream.h"

namespace palkiln {

struct EarlierPalette;

/// Indices, as a file stores them. Holes are in the masks (see holes.h).
struct IndexedPicture {
  Texture texture;
  std::vector<Rgba8> colors;  ///< Covers every index used; empty if the format has no colours.
  std::optional<std::uint8_t> key;  ///< The index that stood for holes in the file.

  /// False if the file has no way to say where its holes are, as bare indices have none. The
  /// palette's transparent index then stands for them.
  bool marks_holes = true;

  std::uint32_t palette_crc = 0;  ///< See `palette_crc()`; 0 means unknown.
  bool column_major = false;
  /// The entries that the whole file uses, which are those that its CRC covers.
  IndexSet crc_entries;
  /// For bare indices: the earlier state of the palette that a project knows them to have.
  const EarlierPalette* made_with = nullptr;
};

/// What a picture file holds.
struct Picture {
  std::variant<RgbaImage, IndexedPicture, RowStream> content;
  Warnings warnings;        ///< Whatever the file says that was not honoured.
  bool is_exposed = false;  ///< The decoder has applied the exposure, before clipping the light.

  bool is_srgb = false;  ///< The decoder has converted the colours, from more than eight bits.
  ColorSpace space;  ///< What the file says of its colours, until `decode_picture` has applied it.
  int page_count = 1;  ///< How many pages the file has; this picture is one.

  /// For true colour that was assembled from indexed parts: each pixel's palette entry where that
  /// is already known, and a hole where the pixel still has to be matched. Empty for any other
  /// picture.
  IndexedImage known;

  std::shared_ptr<const Passes> passes;  ///< Null unless the picture is a render with passes.

  /// The picture comes from a game's archive, where holes need no key. Any index that it does not
  /// use may serve as its key.
  bool may_borrow_key = false;
  /// The file's name says that it has holes, as a leading "{" does in Quake. Pixels in the colour
  /// of the palette's key are then holes.
  bool is_keyed = false;

  Size size() const;
  std::optional<Point> origin() const;
  IndexedPicture* indexed() { return std::get_if<IndexedPicture>(&content); }
  const IndexedPicture* indexed() const { return std::get_if<IndexedPicture>(&content); }
};

/// Throws Error if a pixel's index is past the end of `colors`.
IndexedPicture with_color_table(IndexedImage image, std::vector<Rgba8> colors);

/// If the picture's format cannot mark holes, turns the pixels of `palette`'s transparent index
/// into holes.
void cut_implied_holes(IndexedPicture& picture, const Palette& palette);

/// How a picture's first layer looks. `palette` gives the colours to a format that has none.
RgbaImage appearance(Picture picture, const Palette& palette);

/// Throws Error if the picture is indices without colours. For commands that were given no palette.
void require_colors(const Picture& picture);

/// The CRC-32 of the colours that `texture` uses, by which a TEX shows that it has gone stale.
std::uint32_t palette_crc(const Texture& texture, const Palette& palette);

/// The CRC-32 of the colours of the entries in `used`.
std::uint32_t palette_crc(const IndexSet& used, const Palette& palette);

/// False if `picture` has a CRC, and it is not that of `palette`.
bool fits_crc(const IndexedPicture& picture, const Palette& palette);

/// Throws Error unless `fits_crc(picture, palette)`.
void check_fresh(const IndexedPicture& picture, const Palette& palette);

/// The warning for a file of which only the first frame or page is used.
Warning frames_warning(std::size_t count);

/// The pixels of `area`, which lies within a picture that is in memory. Mip levels are left out.
Picture crop(const Picture& picture, Rect area);

/// The colours of a picture that is in memory: its pixels, or its palette.
std::span<Rgba8> colors_in(Picture& picture);

/// Makes a picture opaque, with a warning, if its alpha is 0 everywhere. This is for formats whose
/// alpha many programs fill with zeros and mean nothing by it. A picture that is also black, but
/// for noise, is an empty render and stays clear.
void ignore_unused_alpha(Picture& picture);

/// Makes premultiplied alpha straight.
void divide_by_alpha(Picture& picture);

}  // namespace palkiln
