#include "palkiln/jobs/atlas/atlas_pages.h"

#include <algorithm>

#include "palkiln/formats/atlas/atlas_json.h"
#include "palkiln/plan/ledger.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/picture_file.h"

namespace palkiln {
namespace {

std::optional<OldAtlas> our_atlas_at(const Path& json) try {
  OldAtlas old = decode_atlas_json(read_file(json));
  return old.is_ours && !old.images.empty() ? std::optional(std::move(old)) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

Path json_of(const Path& atlas, std::size_t page) {
  return page == 0 ? atlas : page_path(atlas, page, ".json");
}

// The files on disk that are one page of an atlas, or were one when the atlas was larger.
std::vector<Path> old_page(const Path& atlas, std::size_t page) {
  const Path json = json_of(atlas, page);
  const std::optional<OldAtlas> old = our_atlas_at(json);
  // NAME-1.json may just as well be an atlas of its own, or the second page of NAME.json.
  if (old && old->first_page != (page == 0 ? "" : atlas.filename().string())) return {};

  // Either sign will do: the JSON may be deleted, and a PNG optimiser drops the signature.
  std::vector<Path> files;
  if (old) files = {json, json.parent_path() / old->images[0]};
  if (const Path png = page_path(atlas, page, ".png"); was_made_by(png, "atlas"))
    files.push_back(png);
  return files;
}

}  // namespace

void leave_out_old_pages(const Path& atlas, InputSet& inputs) {
  for (std::size_t page = 0;; ++page) {
    const std::vector<Path> files = old_page(atlas, page);
    if (files.empty()) return;
    for (const Path& file : files) inputs.leave_out(file);
  }
}

void check_pages_replace_only_pages(const Path& atlas, int page_count,
                                    const PictureFormat& format) {
  bool is_leftover = false;
  if (const auto old = our_atlas_at(atlas); old && !old->first_page.empty()) {
    const Path other = atlas.parent_path() / old->first_page;
    const std::optional<OldAtlas> owner = our_atlas_at(other);
    if (owner && std::ranges::count(owner->images, old->images[0]) != 0)
      throw Conflict("{}: this is a page of {}; give the atlas another name",
                     atlas.generic_string(), other.generic_string());
    is_leftover = true;  // From when that atlas was larger.
  }
  for (int page = is_leftover ? 1 : 0; page < page_count; ++page) {
    const std::vector<Path> old = old_page(atlas, page);
    for (const Path& file :
         {json_of(atlas, page), page_path(atlas, page, format.first_extension())}) {
      const std::optional<Maker> maker = maker_of_file(file);
      if (!maker || file == atlas || std::ranges::count(old, file) != 0) continue;
      // A format that only palkiln writes has no signature, and the atlas may have been in it
      // before.
      const bool is_art =
          maker != Maker::kUnknown && (format.is_source || file.extension() == ".json");
      if (!is_art && (page == 0 || !old.empty())) continue;
      throw Conflict(
          "{}: a page of {} would replace this {}; move it, or give the atlas another name",
          file.generic_string(), atlas.generic_string(),
          extension_of(file) == ".json" ? "file" : "picture");
    }
  }
}

}  // namespace palkiln
