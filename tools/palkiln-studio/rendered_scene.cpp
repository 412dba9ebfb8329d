// How a RenderedDraft chooses the pictures that stand in the corridor.

#include <algorithm>

#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/colormap/columns.h"
#include "palkiln/jobs/preview/stage.h"
#include "palkiln/sources/search.h"
#include "rendered_draft.h"

namespace palkiln {
namespace {

constexpr std::size_t kMostClips = 48, kMostVariants = 8, kMostQuickFrames = 32;
constexpr int kLargePictureSide = 256;  // A picture with a longer side is large.

struct ScenePart {
  std::vector<Path> PreviewOptions::*paths;
  std::vector<SceneImage> Cast::*images;
  // A tile whose name contains one of these words is used for this part of the scene.
  std::string_view words;
};

constexpr auto kSceneParts = std::to_array<ScenePart>({
    {&PreviewOptions::water, &Cast::waters, "water lava slime liquid"},
    {&PreviewOptions::ceiling, &Cast::ceilings, "ceil"},
    {&PreviewOptions::floor, &Cast::floors, "floor flat ground"},
    {&PreviewOptions::walls, &Cast::walls},
    {&PreviewOptions::sprites, &Cast::sprites},
});

const ScenePart& part_of_tile(const std::string& name) {
  return *std::ranges::find_if(kSceneParts, [lower = to_lower(name)](const ScenePart& part) {
    return part.words.empty() ||
           std::ranges::any_of(split(part.words, " "), [&](std::string_view word) {
             return lower.find(word) != std::string::npos;
           });
  });
}

PictureKind kind_of(const IndexedImage& image) {
  return {image.empty(), has_holes(image), std::max(image.width, image.height) > kLargePictureSide};
}

}  // namespace

void RenderedDraft::choose_sample() {
  std::vector<std::size_t> distinct;
  for (std::size_t i = 0; i < clips_.size(); ++i) {
    if (!atlas_duplicates_.contains(i)) distinct.push_back(i);
  }
  std::vector<std::size_t> chosen = even_sample(distinct.size(), kMostClips);
  for (std::size_t& place : chosen) place = distinct[place];
  std::vector<PictureKind> kinds(chosen.size());
  parallel_for(chosen.size(), [&](std::size_t i) {
    const Clip& clip = clips_[chosen[i]];
    const auto known = request_.kinds.find(clip.name);
    kinds[i] = request_.is_quick && known != request_.kinds.end()
                   ? known->second
                   : kind_of(image_of(clip.frames[0]));
  });
  std::size_t frames = 0;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const Clip& clip = clips_[chosen[i]];
    request_.kinds[clip.name] = kinds[i];
    if (kinds[i].is_sprite || continues_animation(frames_[clip.frames.back()].planned.input)) {
      sample_.push_back(clip);
      frames += clip.frames.size();
    } else if (!kinds[i].is_broken) {
      for (const std::size_t frame : even_sample(clip.frames.size(), kMostVariants))
        sample_.push_back({clip.name, {clip.frames[frame]}});
    }
  }
  if (request_.is_quick) stride_ = 1 + frames / kMostQuickFrames;
}

// The sampled clips whose source or output is `path`, or lies below it.
std::vector<const Clip*> RenderedDraft::clips_at(const Path& path) const {
  const auto lies_in = [](const Path& file, const Path& place) {
    return (file / "").generic_string().starts_with((place / "").generic_string());
  };
  const Path folder = file_status(path) || path.filename().string().find('*') == std::string::npos
                          ? path
                          : search_root(path);
  std::vector<const Clip*> found;
  for (const Clip& clip : sample_) {
    const Frame& frame = frames_[clip.frames[0]];
    if (lies_in(frame.output, folder) || lies_in(frame.planned.input.path, path))
      found.push_back(&clip);
  }
  return found;
}

std::vector<SceneImage> RenderedDraft::images_of(std::span<const Clip* const> clips) const {
  std::vector<std::vector<const IndexedImage*>> frames(clips.size());
  parallel_for(clips.size(), [&](std::size_t i) { frames[i] = frames_of(*clips[i]); });
  std::vector<SceneImage> images;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    for (std::size_t frame = 0; frame < frames[i].size(); ++frame) {
      if (frames[i][frame]->empty()) continue;
      images.push_back({name_of_picture(frames_[clips[i]->frames[frame]].planned.input),
                        *frames[i][frame],
                        {palette().transparent},
                        frame > 0});
    }
  }
  return images;
}

// A [[preview]] table may name the walls, the floor and so on. Where it does not, the project's own
// pictures stand in. Effects, which are sprites that a recipe animates, are always added.
Cast RenderedDraft::cast() const {
  PreviewOptions rest = view_;
  Cast cast;
  for (const ScenePart& part : kSceneParts) {
    std::vector<const Clip*> clips;
    std::erase_if(rest.*part.paths, [&](const Path& path) {
      append(clips, clips_at(path));
      return !clips_at(path).empty();
    });
    for (const Clip& clip : sample_) {
      const auto [is_broken, is_sprite, is_large] = request_.kinds.at(clip.name);
      const bool fits = is_sprite ? part.images == &Cast::sprites
                                  : !is_broken && !is_large && &part == &part_of_tile(clip.name);
      const bool is_effect =
          is_sprite && continues_animation(frames_[clip.frames.back()].planned.input);
      if (fits && ((view_.*part.paths).empty() || is_effect) &&
          std::ranges::count(clips, &clip) == 0)
        clips.push_back(&clip);
    }
    cast.*part.images = images_of(clips);
  }
  try {
    Warnings warnings;
    Cast more = load_cast(rest, loaded_, view_selection_.value_or(Selection()), warnings);
    for (const ScenePart& part : kSceneParts)
      append(cast.*part.images, std::move(more.*part.images));
    for (const Warning& warning : warnings) warn(warning);
  } catch (const Error& error) {
    note_error(error.what());
  }
  return cast;
}

void RenderedDraft::build_scene() {
  const ReadingFrom reading(files_);
  const Shades shades = make_shades_();
  choose_sample();
  Warnings none;
  scene_ = make_scene(cast(), Baker(palette(), tile_options(view_.convert)), none);
  scene_.shades = shades;
  unlit_ = scene_;
  unlit_.shades = {identity_table(1)};
  unlit_.cycles.clear();
}

}  // namespace palkiln
