#pragma once

#include <string>

#include "palkiln/base/bytes.h"
#include "palkiln/report/comparison.h"

namespace palkiln {

/// The comparison as one HTML file that needs no network. Its markup, style and scripts are in
/// page/.
///
/// The page lets its reader set a palette, metric, dither and solver for each side. It finds the
/// conversion and the colormap whose `choices` agree with those.
class ComparePage {
 public:
  ComparePage(std::string title, ColormapOptions lighting);

  /// In the order of the results of `add_picture`.
  void add_conversion(Json::Object choices, const std::string& command,
                      const ImageQuality& quality);

  /// `view` is a scene that was lit with it.
  void add_colormap(Json::Object choices, const std::string& command, const Variant& variant,
                    const IndexedImage& view);

  /// Keeps it compressed, so that hundreds fit.
  void add_picture(const ComparedPicture& picture);

  /// `start` holds the choices that the right side starts with; the left starts with the first.
  Bytes finish(const Json::Object& start);

 private:
  std::string title_;
  ColormapOptions lighting_;
  Json::Array conversions_, colormaps_, pictures_;
};

}  // namespace palkiln
