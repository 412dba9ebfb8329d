#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "draft.h"
#include "palkiln/jobs/preview/cast.h"
#include "palkiln/options/preview_options.h"
#include "palkiln/project/build_cache.h"
#include "palkiln/project/palette_tracker.h"
#include "ramp_edits.h"

namespace palkiln {

/// What a build of a draft would make, kept in memory. It plans the project's own tables, and takes
/// their pictures and colormap from the steps. Once it is developed, it is thread-safe.
class Look {
 public:
  /// What is put in place of the project's own settings.
  enum class Way { kAsSet, kEuclidean, kOklab, kClassic };

  /// What the first picture of a reel is like.
  struct Use {
    enum class Kind { kSprite, kTile, kBroken } kind = Kind::kBroken;
    bool is_large = false;
  };

  struct Request {
    Draft draft;
    std::vector<Input> guests;  ///< Pictures that are only being tried.
    bool is_loose = false;      ///< The project is not started, so its folders may be missing.
    Way way = Way::kAsSet;
    bool is_quick = false;  ///< Shades are only the nearest entries, and animations skip frames.
    std::map<std::string, Use> uses;  ///< By reel, from an earlier look. It saves baking them.
  };

  /// Pictures that play in a loop, by their positions.
  struct Reel {
    std::string name;
    std::vector<std::size_t> frames;
  };

  /// Only plans. Throws Error.
  explicit Look(Request request);
  Look(const Look&) = delete;

  /// Makes the colormap and the corridor. Throws Error.
  void develop();

  /// Changes when a file that it reads is saved, added or removed.
  const std::string& stamp() const { return stamp_; }
  const Palette& palette() const { return loaded_.palette; }
  Metric metric() const { return metric_; }
  const Scene& scene() const { return scene_; }
  /// The same scene, in which each pixel shows the entry that it has before it is lit.
  const Scene& unlit_scene() const { return unlit_; }
  const PreviewOptions& view() const { return view_; }
  /// True if a build must renumber the project file, and no other.
  bool needs_renumbering() const { return needs_renumbering_; }

  const std::vector<Reel>& reels() const { return reels_; }
  /// An even sample of them, in which each still tile stands alone.
  const std::vector<Reel>& sample() const { return sample_; }
  const std::map<std::string, Use>& uses() const { return request_.uses; }
  bool is_large(const Reel& sampled) const { return request_.uses.at(sampled.name).is_large; }
  /// They are baked on first use. One that cannot be read is empty.
  std::vector<const IndexedImage*> frames_of(const Reel& reel) const;

  /// The reels, and the warnings and errors so far.
  Json describe() const;
  /// Adds up `usage`, and returns it with what the art lacks.
  Json survey(Usage& usage) const;

 private:
  struct Exhibit {
    PlannedPicture planned;
    Path output;
    const ProjectTable* table = nullptr;  // Null for a guest.
    std::mutex mutex;
    std::optional<IndexedImage> image;
  };

  void read_project();
  void overrule(Settings& settings, const ProjectTable& table) const;
  PlanContext context_for(const ProjectTable& table);
  void plan_pictures(const ProjectTable& table);
  void add_picture(PlannedPicture planned, Path output, const ProjectTable* table);
  void note_files(std::span<const Path> files);
  void warn(const Warning& warning) const;
  void fail(const std::string& line) const;
  IndexedImage bake(const Exhibit& exhibit) const;
  const IndexedImage& image_of(std::size_t position) const;
  void choose_sample();
  std::vector<const Reel*> reels_at(const Path& path) const;
  std::vector<SceneImage> images_of(std::span<const Reel* const> reels) const;
  Cast cast() const;

  Request request_;
  Project project_;
  BuildCache cache_;
  std::optional<PaletteTracker> palettes_;
  bool needs_renumbering_ = false;
  LoadedPalette loaded_;
  Metric metric_ = Metric::kOklabTuned;
  std::function<Shades()> make_shades_;
  PreviewOptions view_;
  Selection view_selection_;
  std::string stamp_;

  mutable std::deque<Exhibit> exhibits_;
  std::vector<Reel> reels_, sample_;
  std::map<std::string, std::size_t> reel_named_;
  std::size_t stride_ = 1;  // From one frame that is baked to the next.
  Scene scene_, unlit_;

  mutable std::mutex mutex_;                             // Guards the messages.
  mutable std::map<std::string, std::string> warnings_;  // By their text without the file.
  mutable std::set<std::string> errors_;
};

}  // namespace palkiln
