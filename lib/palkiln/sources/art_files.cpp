#include "palkiln/sources/art_files.h"

#include <mutex>

#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"

namespace palkiln {

ArtFiles::ArtFiles(std::span<const Path> inputs, const LoadedPalette& palette,
                   const Selection& selection)
    : palette_(palette.palette), context_{.history = palette.history} {
  if (inputs.empty()) return;
  try {
    pictures_ = InputSet(inputs, FileBaker(palette_, {}).search_options(selection.uncut()));
  } catch (const NoPictures&) {
    return;
  }
}

std::vector<Path> ArtFiles::paths() const {
  if (pictures_.size() == 0) return {};
  std::vector<Path> files = pictures_.paths();
  append(files, FileBaker(palette_, {}).masks_for(pictures_));
  return files;
}

ArtCensus ArtFiles::census(Metric metric) const {
  ArtCensus census;
  if (pictures_.size() == 0) return census;
  const FileBaker baker(palette_, {.metric = metric}, context_);
  std::mutex mutex;
  parallel_for(pictures_.size(), [&](std::size_t i) {
    const BakedFile baked = baker.bake(pictures_[i]);
    const std::scoped_lock lock(mutex);
    for (const IndexedImage& layer : baked.texture.levels[0]) census.add(layer);
  });
  return census;
}

}  // namespace palkiln
