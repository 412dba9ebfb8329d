#pragma once

#include <string>

#include "palkiln/base/bytes.h"
#include "palkiln/base/json.h"
#include "palkiln/report/comparison.h"

namespace palkiln {

/// What a conversion or a colormap is made with, and how the reader can make it too.
struct Making {
  Json::Object choices;
  // For the left side and for the right, whose files go to different folders.
  std::vector<std::string> commands;
  std::vector<std::string> tables;  ///< For palkiln.toml.
};

/// A scene before its colormap is applied, so that a page can light it with any.
struct UnlitView {
  Raster<std::uint8_t> texels;
  Raster<std::uint8_t> rows;
};

/// The comparison as one HTML file that needs no network. Its markup, style and scripts are in
/// page/.
///
/// The page lets its reader choose a palette, metric, solver and so on for each side. It finds the
/// conversion and the colormap whose `choices` agree with those.
class ComparePage {
 public:
  /// What the pictures may take in all. A browser opens that much in about two seconds.
  static constexpr std::size_t kMostMegabytes = 48;

  ComparePage(std::string title, ColormapOptions lighting);

  void add_note(const std::string& sentence) { notes_.emplace_back(sentence); }
  void add_palette(const std::string& name, const Palette& palette, const UnlitView& walls);
  /// Add conversions in the order of each ComparedPicture's `results`. `quality` is that of row 0.
  void add_conversion(const Making& making, const ImageQuality& quality,
                      const MaterialUses& materials);
  void add_colormap(const Making& making, const Variant& variant);
  /// Returns false, and adds nothing, if the picture would take the page past kMostMegabytes.
  bool add_picture(const ComparedPicture& picture);

  /// `ours` holds the choices that the user asked for. The conversions' figures are those of so
  /// many `measured` pictures.
  Bytes finish(Json::Object ours, std::size_t measured);

 private:
  std::string title_;
  ColormapOptions lighting_;
  Json::Array notes_, palettes_, conversions_, colormaps_, pictures_;
  std::size_t room_ = kMostMegabytes * 1000 * 1000;
};

}  // namespace palkiln
