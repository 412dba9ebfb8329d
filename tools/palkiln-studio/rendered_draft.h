#pragma once

#include <deque>
#include <mutex>

#include "palkiln/jobs/preview/cast.h"
#include "palkiln/options/preview_options.h"
#include "palkiln/project/planner.h"
#include "ramp_edits.h"

namespace palkiln {

/// Pictures that play in a loop, or a single one.
struct Clip {
  std::string name;                 ///< No two have the same.
  std::vector<std::size_t> frames;  ///< Positions among all the pictures of a RenderedDraft.
};

/// What the first picture of a clip is like.
struct PictureKind {
  bool is_broken = true, is_sprite = false, is_large = false;
};

/// What a build of a draft would make, kept in memory. It takes its pictures and its colormap from
/// the planner's steps. It is thread-safe once `build_scene` has returned.
class RenderedDraft {
 public:
  /// Settings that override the project's own, for a comparison. kEuclidean and kOklab set the
  /// metric. kClassic is the Euclidean metric with a colormap of nearest entries and no hue shift.
  enum class Preset { kAsSet, kEuclidean, kOklab, kClassic };

  struct Request {
    SettledDraft settled;
    std::vector<Input> tried;  ///< Pictures that are not in the project.
    bool is_loose = false;     ///< There is no project file yet.
    Preset preset = Preset::kAsSet;
    bool is_quick = false;  ///< Shades are only the nearest entries, and animations skip frames.
    std::map<std::string, PictureKind> kinds;  ///< From an earlier rendering, to save baking.
  };

  /// Plans the project. Call `build_scene` next to have something to draw. Throws Error.
  explicit RenderedDraft(Request request);
  /// Makes the colormap and the corridor. Throws Error.
  void build_scene();

  /// A hash that changes when a file that the rendering reads is saved, added or removed. A quick
  /// rendering leaves the files out of it.
  const std::string& stamp() const { return stamp_; }
  const Palette& palette() const { return loaded_.palette; }
  Metric metric() const { return metric_; }
  const Scene& scene() const { return scene_; }
  /// The same scene, in which each pixel shows the entry that it has before it is lit.
  const Scene& unlit_scene() const { return unlit_; }
  const PreviewOptions& view() const { return view_; }

  const std::vector<Clip>& clips() const { return clips_; }
  /// An even sample of the clips. The variants of a still tile are split into a clip each.
  const std::vector<Clip>& sample() const { return sample_; }
  /// The kinds of the sampled clips, by the clips' names.
  const std::map<std::string, PictureKind>& kinds() const { return request_.kinds; }
  /// A clip's pictures, which are baked on first use. A picture that cannot be read is empty.
  std::vector<const IndexedImage*> frames_of(const Clip& clip) const;

  /// A clip's picture as it was before it was matched. It is empty if a recipe makes it.
  struct Source {
    RgbaImage colors;
    std::optional<Figure> figure;
  };
  const Source& source_of(std::size_t position) const;

  /// JSON for the page: the clips, and the warnings and errors so far.
  Json describe() const;
  /// Counts each ramp's pixels in a sample of the art, into `usage`. Returns JSON with those
  /// counts, and with the colours of the art that the palette lacks.
  Json survey(Usage& usage) const;
  const Draft& draft() const { return request_.settled.draft; }

 private:
  struct Frame {
    PlannedPicture planned;
    Path output;
    const ProjectTable* table = nullptr;  // Null for a picture that is only tried.
    std::mutex mutex;
    std::optional<IndexedImage> image;
    std::optional<Source> source;
  };

  static std::string name_of_picture(const Input& input) {
    return Path(input.relative).replace_extension().generic_string();
  }
  static bool continues_animation(const Input& input) {
    return input.part && input.part->is_later_frame;
  }

  void take_table(std::size_t position, const PlannedTable& planned);
  void add_picture(PlannedPicture planned, Path output, const ProjectTable* table);
  void make_in_memory(const PlannedTable& planned);
  void name_clips();
  std::vector<std::size_t> rules_of(const Frame& frame) const;
  PreparedFile colors_of(const Frame& frame) const;
  void note_files(std::span<const Path> files);
  void warn(const Warning& warning) const;
  void note_error(const std::string& line) const;
  IndexedImage bake(const Frame& frame) const;
  const IndexedImage& image_of(std::size_t position) const;
  void choose_sample();
  std::vector<const Clip*> clips_at(const Path& path) const;
  std::vector<SceneImage> images_of(std::span<const Clip* const> clips) const;
  Cast cast() const;

  Request request_;
  // The draft's files, and the outputs of the tables that feed its colormap, made in memory.
  UnsavedFiles files_;
  Project project_;
  std::set<std::size_t> colormap_feeders_;
  std::optional<ProjectPlanner> planner_;
  LoadedPalette loaded_;
  Metric metric_ = Metric::kOklabTuned;
  std::function<Shades()> make_shades_;
  PreviewOptions view_;
  std::optional<Selection> view_selection_;  // Set if the project has a [[preview]].
  std::string stamp_;

  mutable std::deque<Frame> frames_;
  std::vector<Clip> clips_, sample_;
  std::map<std::pair<const ProjectTable*, std::string>, std::size_t> clip_named_;
  // The positions of the atlas clips whose pictures another table has too.
  std::set<std::size_t> atlas_duplicates_;
  // Only one frame in so many is baked. Above 1 only in a quick rendering.
  std::size_t stride_ = 1;
  Scene scene_, unlit_;

  mutable std::mutex mutex_;                             // Guards the messages.
  mutable std::map<std::string, std::string> warnings_;  // By their text without the file.
  mutable std::set<std::string> errors_;
  mutable bool lacks_key_ = false;
};

/// What the page shows side by side, from left to right.
using Sides = std::vector<std::shared_ptr<const RenderedDraft>>;

}  // namespace palkiln
