// An atlas's JSON, and keeping the layout that it describes.

#include "fuzz.h"
#include "palkiln/formats/atlas/atlas_json.h"

void palkiln::fuzz(ByteView bytes) {
  const OldLayout old = decode_atlas_json(bytes).layout;
  std::vector<LayoutItem> items = {{"new", {3, 5}}};
  for (const auto& [name, place] : old.placements)
    items.push_back({name, place.upright_size(), false, name});
  keep_layout(old, items,
              {.pack = {.packer = Packer::kShelf, .effort = Effort::kFast, .rotate = true}});
}
