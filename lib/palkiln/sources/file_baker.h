#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "palkiln/bake/baker.h"
#include "palkiln/sources/palette_source.h"
#include "palkiln/sources/picture_file.h"

namespace palkiln {

/// A picture and its glow mask, ready for a Baker.
struct SourceFile : PictureFile {
  RgbaImage glow_mask;  ///< Empty if it has none.
};

/// A prepared file. Its warnings name the file.
struct PreparedFile : Prepared {
  MemoryClaim memory;  ///< Drop it before reading another file on the same thread.
};

/// A baked file. Its warnings name the file.
struct BakedFile : Baked {
  MemoryClaim memory;  ///< Drop it before reading another file on the same thread.
};

/// Feeds files to a Baker: it finds their glow masks, decodes them and names them in messages.
/// Thread-safe.
class FileBaker {
 public:
  /// Throws UsageError if the options contradict each other or the palette.
  FileBaker(Palette palette, const ConvertOptions& options, const BakeContext& context = {});

  explicit FileBaker(std::shared_ptr<const Baker> baker);

  const Baker& baker() const { return *baker_; }

  /// How to search folders for this baker's pictures, without entering the folder `output`.
  SearchOptions search_options(const Selection& selection, const Path& output = {}) const;

  /// The files that are read besides the pictures themselves.
  std::vector<Path> masks_for(const Input& input) const;
  std::vector<Path> masks_for(const InputSet& inputs) const;

  /// The picture's glow mask; empty if it has none.
  RgbaImage load_mask(const Input& input) const;

  /// Reads and bakes one file. A plain PNG is matched a row at a time, as it is decoded.
  BakedFile bake(const Input& input) const { return bake(input, open(input, true)); }

  /// The parts of `bake`, for a job that has to look at the picture in between. Keep `source`
  /// for as long as the result of `prepare` is used, since a streamed picture reads its bytes.
  SourceFile open(const Input& input, bool may_stream = false) const;
  BakedFile bake(const Input& input, SourceFile source) const;
  Prepared prepare(const Input& input, SourceFile& source) const;

 private:
  std::shared_ptr<const Baker> baker_;
};

/// The options that a project's rules give a picture, or null if none fits it. Thread-safe.
using ConvertRules = std::function<const ConvertOptions*(const Input&)>;

/// Holds a Tool that converts pictures, such as a FileBaker: one for the job's own options, and one
/// for each set of options that a project's rules give. Thread-safe.
template <class Tool>
class ByRules {
 public:
  using Make = std::function<Tool(const ConvertOptions&)>;

  ByRules(const ConvertOptions& own, ConvertRules rules, Make make)
      : rules_(std::move(rules)), make_(std::move(make)), own_(make_(own)) {}

  const Tool& without_rules() const { return own_; }

  const Tool& of(const Input& input) const {
    const ConvertOptions* options = rules_ ? rules_(input) : nullptr;
    if (options == nullptr) return own_;
    const std::scoped_lock lock(mutex_);
    if (!ruled_.contains(options)) ruled_.emplace(options, make_(*options));
    return ruled_.at(options);
  }

 private:
  ConvertRules rules_;
  Make make_;
  Tool own_;
  mutable std::mutex mutex_;
  mutable std::map<const ConvertOptions*, Tool> ruled_;
};

/// For a picture of bare indices, records the colours that it was made with, if those are not
/// `palette`: its archive's own palette, or the earlier state of the palette that a project knows
/// for its file. Errors name the file.
void recall_colors(const Input& input, Picture& picture, const Palette& palette,
                   const BakeContext& context);

/// The first layer of a file in true colour, as `prepare_colors` gives it.
PreparedFile load_colors(const Input& input, const std::optional<LoadedPalette>& palette,
                         const ConvertOptions& options, const Palette& stand_in = {});

}  // namespace palkiln
