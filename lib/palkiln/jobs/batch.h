// Jobs that turn each picture into a file of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "palkiln/jobs/batch_options.h"
#include "palkiln/plan/plan.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// What a batch makes of one input. Its warnings name the input.
struct Converted {
  Texture texture;
  KeyWish key;
  Warnings warnings;
  MemoryClaim memory;
  bool keeps_columns = false;  ///< The file was column-major, and its output should be too.
};

/// What a batch does with each input.
struct BatchWork {
  SearchOptions search;
  std::function<Converted(const Input&)> make;
  std::function<std::vector<Path>(const Input&)> also_read;  ///< The other files that `make` reads.
  std::optional<Engine> engine;
  std::string settings;  ///< As `Step::variant`.
  bool trims = false;
};

/// A step for each input; or one for all, if the output is a file that holds many pictures.
Plan plan_batch(const BatchOptions& options, LoadedPalette palette, const BatchWork& work);

}  // namespace palkiln
