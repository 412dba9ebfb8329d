#include "palkiln/jobs/atlas/atlas_pages.h"

#include <algorithm>

#include "palkiln/formats/atlas/atlas_json.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/picture_file.h"

namespace palkiln {
namespace {

// Each page has a JSON file that names it, also one that a larger atlas left behind.
std::optional<Path> page_named_by(const Path& json) try {
  const OldAtlas old = decode_atlas_json(read_file(json));
  if (!old.is_ours || old.images.empty()) return std::nullopt;
  return json.parent_path() / old.images[0];
} catch (const Error&) {
  return std::nullopt;
}

// Either sign will do: the JSON may be deleted, and a PNG optimiser drops the signature.
std::vector<Path> old_pages(const Path& atlas) {
  std::vector<Path> pages;
  for (std::size_t page = 0;; ++page) {
    const std::optional<Path> named =
        page_named_by(page == 0 ? atlas : page_path(atlas, page, ".json"));
    const Path png = page_path(atlas, page, ".png");
    const bool is_signed = was_made_by(png, "atlas");
    if (named) pages.push_back(*named);
    if (is_signed) pages.push_back(png);
    if (!named && !is_signed) return pages;
  }
}

}  // namespace

void leave_out_old_pages(const Path& atlas, InputSet& inputs) {
  for (const Path& page : old_pages(atlas)) inputs.leave_out(page);
}

void check_pages_spare_art(const Path& atlas, std::span<const OutputFile> pages) {
  const std::vector<Path> old = old_pages(atlas);
  for (const OutputFile& page : pages) {
    if (std::ranges::count(old, page.path) != 0 ||
        !file_status(page.path).value_or(FileStatus{}).is_regular ||
        was_made_by(page.path, "atlas") ||
        !is_png(read_file_part(page.path, 0, kPngSignature.size()))) {
      continue;
    }
    throw Error(
        "{}: a page of {} would replace this picture; move it, or give the atlas another name",
        page.path.string(), atlas.string());
  }
}

}  // namespace palkiln
