#pragma once

#include <map>

#include "palkiln/analysis/palette_history.h"
#include "palkiln/color/metric_space.h"
#include "palkiln/image/figure.h"
#include "palkiln/options.h"

namespace palkiln {

/// True if `tie` is meant for the material of this name.
bool fits_material(const MaterialTie& tie, std::string_view name);

/// The tie that holds for a material, which is the last tie that fits its name; null if none does.
const MaterialTie* tie_for(const ConvertOptions& options, std::string_view name);

/// Draws a figure's materials in their ramps. Nothing depends on what else a frame shows, so all
/// the frames of a model agree. Thread-safe.
class MaterialPainter {
 public:
  /// Materials without a tie get only the entries in `plain`. `palette`, `options` and `history`
  /// must outlive this object.
  MaterialPainter(const Palette& palette, const ConvertOptions& options,
                  const PaletteHistory& history, const IndexSet& plain);

  /// Gives the solid pixels of `image`, which are matched by colour already, the entries of their
  /// materials. `lit` has their colours. Returns the outline's entry for each pixel, or -1 if that
  /// is to be chosen by the pixel's own entry.
  Raster<std::int16_t> paint(const Figure& figure, const RgbaImage& lit, IndexedImage& image) const;

  /// A dark entry of the ramp that holds `index`.
  std::uint8_t outline_of(std::uint8_t index) const;

 private:
  // How one material is drawn in one ramp.
  struct Shades {
    std::vector<double> lightness;  // Rising: what each of `entries` stands for in the render.
    Bytes entries;
    Bytes ramp;  // From dark to light.
    std::uint8_t line = 0, outline = 0;
  };
  class FigurePainting;

  std::vector<IndexSet> tied_ramps(const Material& material) const;
  IndexSet best_ramp(Srgb8 unlit, std::span<const IndexSet> ramps) const;
  IndexSet free_ramp(Srgb8 unlit) const;
  Shades shades_in(const IndexSet& ramp, std::optional<double> unlit, bool is_tied) const;

  const Palette& palette_;
  const ConvertOptions& options_;
  const PaletteHistory& history_;
  IndexSet plain_;
  std::vector<IndexSet> ramps_;
  std::array<MetricPoint, kPaletteSize> points_;
  std::array<double, kPaletteSize> lightness_;
};

}  // namespace palkiln
