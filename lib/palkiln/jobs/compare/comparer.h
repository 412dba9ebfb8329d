#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "palkiln/jobs/compare/compare_variants.h"
#include "palkiln/plan/plan.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// The pictures of a comparison. They can be read more than once, even from standard input.
class ComparedInputs {
 public:
  explicit ComparedInputs(InputSet inputs);

  std::size_t size() const { return inputs_.size(); }
  Input operator[](std::size_t i) const { return inputs_[i]; }
  SourceFile open(std::size_t i, const FileBaker& baker);
  /// True if any picture is a render with passes.
  bool has_materials() const { return has_materials_; }
  /// True if any picture opened so far has indices and no colours, as a TEX has.
  bool any_lacks_colors() const { return any_lacks_colors_; }

 private:
  InputSet inputs_;
  std::optional<SourceFile> piped_;
  bool has_materials_ = false, any_lacks_colors_ = false;
};

/// Converts pictures in each of the ways that are compared, exactly as `convert` would.
class Comparer {
 public:
  /// Pictures without colours of their own are taken to be in the first treatment's palette.
  /// Figures are measured at the colormap rows `lights`.
  Comparer(std::span<const Treatment> treatments, std::vector<int> lights);

  const Comparison& comparison() const { return comparison_; }

  struct Sampling {
    std::size_t most = 0;   ///< At most this many pictures are measured, evenly spaced.
    bool uses_all = false;  ///< Pictures outside the sample are converted too.
  };

  /// Hands `use` each converted picture and its position. A picture that cannot be read adds an
  /// error to `product`. Returns the figures over the sample, and also puts them into `product`.
  /// Each variant of `comparison()` then has the sample's materials.
  Figures compare_each(ComparedInputs& inputs, Sampling sampling, Product& product,
                       const std::function<void(std::size_t, ComparedPicture)>& use);

 private:
  ComparedPicture compare(const Input& input, const SourceFile& source, Warnings& warnings) const;

  Comparison comparison_;
  std::deque<FileBaker> bakers_;  // One for each treatment.
  // The treatments that differ only in how they match, and so can share a prepared picture.
  std::vector<std::vector<std::size_t>> groups_;
};

}  // namespace palkiln
