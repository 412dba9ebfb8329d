#pragma once

// The library's front door. This header and those that it includes are the ones that are installed,
// and what they declare keeps working in every later release. Bad input throws Error.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/error.h"
#include "palkiln/base/version.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/color/oklab.h"
#include "palkiln/colormap/blend.h"
#include "palkiln/colormap/colormap.h"
#include "palkiln/image/image.h"
#include "palkiln/palette/engine.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// A function that is given this adds to it what it had to assume or leave out.
using Warnings = std::vector<std::string>;

/// A palette file in any format, or a built-in palette, with its transparent index found as
/// `--transparent auto` finds it, and with the reserved entries of any `engine`.
Palette open_palette(const std::filesystem::path& path_or_name, std::optional<Engine> engine = {},
                     Warnings* warnings = nullptr);

/// Any picture, in true colour. `palette` gives the colours to a format that has none.
RgbaImage open_image(const std::filesystem::path& path, const Palette& palette = {},
                     Warnings* warnings = nullptr);

/// `format` is as for `--format`; if it is empty, the extension tells. It must hold all the
/// texture's layers and levels. The file is at every moment the old one or the new.
void save_texture(const std::filesystem::path& path, const Texture& texture, const Palette& palette,
                  std::string_view format = {});

/// Matches pictures to one palette. Thread-safe; it gets quicker as it goes, so keep one.
class Converter {
 public:
  explicit Converter(Palette palette, const QuantizeOptions& options = {});

  /// Holes become the palette's transparent index or, if it has none, the result's `holes`.
  IndexedImage convert(const RgbaImage& image) const;

  /// As `palkiln convert` does it: an indexed file keeps its indices.
  Texture convert_file(const std::filesystem::path& path, Warnings* warnings = nullptr) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace palkiln
