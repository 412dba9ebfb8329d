#pragma once

#include <optional>
#include <string>
#include <vector>

#include "palkiln/bake/baker.h"
#include "palkiln/base/json.h"
#include "palkiln/core.h"
#include "palkiln/formats/decoding.h"

namespace palkiln {

struct FileFacts {
  Json::Object facts;  ///< The first is "kind".
  Warnings warnings;
};

/// The palette and the light that a file is checked against.
struct Yardstick {
  std::optional<Palette> palette;
  std::shared_ptr<const Baker> baker;  ///< Null without a palette.
  ColormapOptions lighting;
};

/// Finds out what a file is, and describes it. Given a palette, it also says whether the file fits
/// that palette. Neither warnings nor errors name the file.
FileFacts examine_file(const Path& path, const ReadOptions& options, const Yardstick& yardstick);

}  // namespace palkiln
