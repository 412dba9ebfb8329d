// A job is first planned, which reads no picture and writes nothing, and then run. That lets the
// command line and the project builder check, order and skip the same work in their own ways.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/context.h"
#include "palkiln/base/json.h"
#include "palkiln/base/warning.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/inputs.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {

struct OutputFile {
  Path path;
  Bytes bytes;
};

/// What a step made, still in memory.
struct Product {
  std::vector<OutputFile> files;  ///< Written in this order.
  WarningList warnings;
  std::vector<Failure> errors;     ///< Failures that did not stop the rest of the step.
  std::string summary;             ///< A phrase for the job's last line.
  std::vector<std::string> notes;  ///< Lines to go before that.
  std::string text;                ///< A report for standard output.
  Json::Object figures;            ///< The same for `--json`.
};

struct Step {
  std::vector<Path> inputs;
  Path output;  ///< The main one, or empty for a step that only reports.
  /// Thread-safe. Errors name their file.
  std::function<Product()> make;
  std::vector<Path> also_writes;  ///< As far as that is known beforehand.
};

struct Plan {
  std::optional<LoadedPalette> palette;
  std::size_t size = 0;
  /// Steps are described on demand, so that a large batch costs no memory.
  std::function<Step(std::size_t)> step;
  std::optional<Path> batch_output;  ///< Set for a batch: where its files go.
  std::size_t skipped = 0;           ///< Files that are no pictures.
  WarningList warnings;              ///< The palette's, and any others from planning.

  /// Takes on what the search for inputs has to say.
  void note(const InputSet& inputs);

  /// This plan, with more warnings.
  Plan warn(WarningList more) &&;
};

/// A plan of one step, which also reads any `pictures`.
Plan single_step(std::optional<LoadedPalette> palette, Step step, const InputSet& pictures = {});

/// For a step that reads many pictures: calls `work(i, warnings)` for each, in parallel. The
/// warnings, and any Error, go to the product in the pictures' order.
void for_each_picture(const InputSet& inputs, Product& product,
                      const std::function<void(std::size_t, WarningList&)>& work);

/// For an output of one format. Throws UsageError if it has an extension, and not that one.
void check_extension(const Path& output, std::string_view extension);

/// Throws Error if two steps have one output, or an output would replace an input or the palette.
/// Calls `on_output` with each step's output, if it is given.
void check_plan(const Plan& plan, const std::function<void(const Path&)>& on_output = {});

/// What came of a plan. Messages are in the order of the steps.
struct Outcome {
  std::size_t done = 0;
  std::size_t failed = 0;
  WarningList warnings;
  std::vector<Failure> errors;
  std::string summary;  ///< One line, which names the palette.
  std::vector<std::string> notes;
  std::string text;
  Json::Object figures;
};

struct RunOptions {
  /// Called after each step, from any thread but never from two at once.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
  bool list_files = false;  ///< Adds each of a batch's files to the figures.
};

/// Checks the plan, then makes and writes its steps in parallel. A step that fails stops no other.
Outcome run(const Plan& plan, const RunOptions& options = {});

/// `step.make()`, with a lack of memory as an Error like any other.
Product make_product(const Step& step);

}  // namespace palkiln
