#include "palkiln/report/variant_sheet.h"

#include <algorithm>
#include <numeric>

#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/report/canvas.h"

namespace palkiln {
namespace {

constexpr int kSheetSpace = 12, kNameRoom = 2 * kCharacter.height + 6;

Rect area_around_origin(const IndexedImage& image) {
  const Point origin = image.origin.value_or(Point{});
  return {-origin.x, -origin.y, image.width, image.height};
}

// A set's pictures in a grid, lined up by their origins.
class Wall {
 public:
  Wall(const VariantSet& set, bool is_animated)
      : set_(set),
        plays_(is_animated && set.frames > 1),
        cell_(area_around_origin(set.pictures[0])) {
    for (const IndexedImage& image : set.pictures) {
      if (!image.empty()) cell_ = joined(cell_, area_around_origin(image));
    }
    const int variants = static_cast<int>(set.pictures.size()) / set.frames;
    if (set.frames > 1 && !plays_) {
      constexpr int kWidest = 2000;
      const int rows = (set.frames * cell_.width + kWidest - 1) / kWidest;
      cells_ = {(set.frames + rows - 1) / rows, variants * rows};
      gap_ = 2;
    } else {
      cells_.width = set.tiles ? 3 : std::min(variants, 4);
      while (cells_.width * cells_.width < variants) ++cells_.width;
      cells_.height = std::max(set.tiles ? 2 : 1, (variants + cells_.width - 1) / cells_.width);
      gap_ = set.tiles ? 0 : 2;
    }
    zoom_ = std::clamp((set.frames > 1 && !plays_ ? 1400 : 400) / (cells_.width * cell_.width),
                       plays_ && cell_.width <= 256 ? 2 : 1, plays_ ? 3 : 8);
  }

  Size size() const {
    return {cells_.width * (cell_.width + gap_) * zoom_,
            cells_.height * (cell_.height + gap_) * zoom_};
  }

  // The levels of light at which the wall is drawn, in per cent.
  std::vector<int> lights() const {
    return set_.frames > 1 ? std::vector{100} : std::vector{100, 65, 35};
  }

  void draw(RgbaImage& sheet, Point corner, int tick, const Palette& palette,
            ByteView light) const {
    constexpr Srgb8 kBackdrop = rgb(0x34343a);
    Raster<Rgba8> wall({size().width / zoom_, size().height / zoom_}, with_alpha(kPaper));
    for (int row = 0; row < cells_.height; ++row) {
      for (int column = 0; column < cells_.width; ++column) {
        const IndexedImage* image = picture_at(column, row, tick);
        if (image == nullptr) continue;
        const Point shift = cell_.corner() - area_around_origin(*image).corner();
        const auto pixel = [&](int x, int y) {
          const Point at = Point{x, y} + shift;
          const bool is_solid = image->contains(at.x, at.y) && !image->is_hole(at.x, at.y);
          return with_alpha(is_solid ? palette[light[image->at(at.x, at.y)]] : kBackdrop);
        };
        paste(generate(cell_.size(), pixel), wall,
              {column * (cell_.width + gap_), row * (cell_.height + gap_)});
      }
    }
    draw_enlarged(sheet, corner, wall, zoom_);
  }

 private:
  const IndexedImage* picture_at(int column, int row, int tick) const {
    const int variants = static_cast<int>(set_.pictures.size()) / set_.frames;
    int variant = row * cells_.width + column, frame = tick % set_.frames;
    if (set_.frames > 1 && !plays_) {
      const int rows = cells_.height / variants;
      variant = row / rows;
      frame = row % rows * cells_.width + column;
    }
    if (frame >= set_.frames || (variant >= variants && !set_.tiles)) return nullptr;
    return &set_.pictures[variant % variants * set_.frames + frame];
  }

  const VariantSet& set_;
  bool plays_;
  Rect cell_;
  Size cells_;
  int gap_ = 0, zoom_ = 1;
};

std::string title_of(const VariantSet& set) {
  return set.name + ", " + count_of(set.pictures.size() / set.frames, "variant") +
         (set.frames > 1 ? " of " + count_of(set.frames, "frame") : "");
}

// The distance from one wall to the next, which leaves room for a title that is wider than the
// wall.
int step_of(const Wall& wall, const VariantSet& set) {
  return std::max(wall.size().width,
                  static_cast<int>(title_of(set).size()) * 2 * kCharacter.width) +
         kSheetSpace;
}

RgbaImage draw_sheet(std::span<const VariantSet> sets, bool is_animated, int tick,
                     const Palette& palette, const Colormap& colormap) {
  RgbaImage sheet = blank_sheet(variant_sheet_size(sets, is_animated));
  int top = kSheetSpace;
  for (const VariantSet& set : sets) {
    const Wall wall(set, is_animated);

    int left = kSheetSpace;
    for (const int percent : wall.lights()) {
      const bool is_first = left == kSheetSpace;
      draw_text(sheet, {left, top}, is_first ? title_of(set) : fmt::format("{}% light", percent),
                is_first ? kInk : kFaintInk);
      wall.draw(sheet, {left, top + kNameRoom}, tick, palette,
                colormap.row(colormap.height * (100 - percent) / 100));
      left += step_of(wall, set);
    }
    top += kNameRoom + wall.size().height + kSheetSpace;
  }
  return sheet;
}

}  // namespace

Size variant_sheet_size(std::span<const VariantSet> sets, bool is_animated) {
  Size size{400, kSheetSpace};
  for (const VariantSet& set : sets) {
    const Wall wall(set, is_animated);

    size = {std::max(size.width,
                     kSheetSpace + static_cast<int>(wall.lights().size()) * step_of(wall, set)),
            size.height + kNameRoom + wall.size().height + kSheetSpace};
    check_picture_size(size.width, size.height);
  }
  return size;
}

Bytes encode_variant_sheet(std::span<const VariantSet> sets, bool is_animated,
                           const Palette& palette, const Colormap& colormap) {
  constexpr int kTicksPerSecond = 12, kMostTicks = 120;
  const auto draw = [&](int tick) {
    return draw_sheet(sets, is_animated, tick, palette, colormap);
  };
  if (!is_animated) return encode_png(draw(0));

  // The loop lasts until all the recipes end together. If that takes more than kMostTicks, it lasts
  // as long as the longest recipe.
  int ticks = 1, longest = 1;
  for (const VariantSet& set : sets) {
    if (ticks <= kMostTicks) ticks = std::lcm(ticks, set.frames);
    longest = std::max(longest, set.frames);
  }
  return encode_animated_png(ticks <= kMostTicks ? ticks : longest, kTicksPerSecond, draw);
}

}  // namespace palkiln
