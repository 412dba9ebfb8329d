#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "palkiln/atlas/kept_layout.h"
#include "palkiln/atlas/sheet.h"
#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"

namespace palkiln {

// TexturePacker's JSON. docs/atlases.md describes it.

/// The file of a page: NAME.EXT for the first, then NAME-1.EXT and so on.
Path page_path(const Path& atlas, std::size_t page, std::string_view extension);

struct AtlasImages {
  std::string extension;
  bool is_rgba = false;
  int levels = 1;
};

/// The JSON file of a page. The first page's file is the atlas's main file, and also lists all the
/// other pages.
Bytes encode_atlas_json(const Sheet& sheet, std::size_t page, const Path& atlas,
                        const AtlasImages& images);

struct OldAtlas {
  OldLayout layout;
  std::vector<std::string> images;
};

/// Reads an atlas's main file.
OldAtlas decode_atlas_json(ByteView bytes);

}  // namespace palkiln
