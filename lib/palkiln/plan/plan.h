#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "palkiln/base/context.h"
#include "palkiln/base/json.h"
#include "palkiln/base/warning.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/file_baker.h"
#include "palkiln/sources/inputs.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {

// A job is first planned, which reads no picture and writes nothing, and then run. That lets the
// command line and the project builder check, order and skip the same work in their own ways.

/// Hears how far a long step has come.
using OnActivity =
    std::function<void(const std::string& what, std::size_t done, std::size_t total)>;

/// What a job is told from outside, mostly by the project that it is part of.
struct PlanContext {
  std::optional<Path> project_folder;
  Selection selection;
  decltype(PaletteOptions::in_project) in_project;
  OnActivity on_activity;  ///< May be empty.
  ConvertRules rules;      ///< For a job that puts all its pictures into one file. May be empty.
  /// What each of the project's `[[colormap]]` tables for a palette says of its light.
  std::function<std::vector<Settings>(const Path& palette)> lights_of = [](const Path&) {
    return std::vector<Settings>();
  };
};

/// What a step made, still in memory.
struct Product {
  std::vector<OutputFile> files;  ///< They change together, in this order.
  Warnings warnings;
  std::vector<Failure> errors;     ///< Failures that did not stop the rest of the step.
  std::string summary;             ///< A phrase for the job's last line.
  std::vector<std::string> notes;  ///< Lines to go before that.
  std::string text;                ///< A report for standard output.
  Json::Object figures;            ///< The same for `--json`.
  std::vector<Path>
      also_read;  ///< Of a step that another program makes: the files that its inputs led to.
};

/// One of the pictures that a step makes.
struct PlannedPicture {
  Input input;
  std::function<IndexedImage(Warnings&)> bake;  ///< Thread-safe. Errors name the file.
};

struct Step {
  std::vector<Path> inputs;
  Path output;  ///< The main one, or empty for a step that only reports.

  /// Thread-safe. Errors name their file.
  std::function<Product()> make;

  std::vector<Path> also_writes;  ///< As far as that is known beforehand.
  /// What an earlier run may have written besides those, such as an atlas's further pages.
  std::vector<Path> may_write;

  /// Set if another program makes it. That is slow, never gives quite the same bytes, and may read
  /// more files.
  std::string program;

  /// Whatever else its bytes depend on, besides the options, the palette and the inputs' contents.
  std::string variant;
  // What it would write, before that is encoded, for showing. Either may be empty.
  std::function<std::vector<PlannedPicture>()> pictures;
  std::function<Shades()> shades;

  // Of a step that converts one picture of a batch, whose file is the first input.
  std::string member;    ///< The picture's path within that file, if that is an archive.
  bool is_part = false;  ///< It is a frame, a cell or a variant of what that file holds.

  /// Its first input, or else its output, for messages.
  std::string source() const { return (inputs.empty() ? output : inputs[0]).generic_string(); }
};

struct Plan {
  std::optional<LoadedPalette> palette;
  std::size_t size = 0;
  /// Steps are described on demand, so that a large batch costs no memory.
  std::function<Step(std::size_t)> step;
  std::optional<Path> batch_output;  ///< Set for a batch: where its files go.
  std::size_t skipped = 0;           ///< Files that are no pictures.
  Warnings warnings;                 ///< The palette's, and any others from planning.

  std::shared_ptr<const InputSet> pictures;  ///< Set for a batch: what its first steps convert.
  std::string fingerprint;                   ///< In a project: a hash of the job's options.

  /// Takes on what the search for inputs has to say.
  void note(const InputSet& inputs);

  /// This plan, with more warnings.
  Plan warn(Warnings more) &&;
};

/// Plans a job. A project's table with rules has a plan for each set of rules that fit a picture.
using Planner = std::function<std::vector<Plan>(const PlanContext&)>;

/// A plan of one step, which also reads any `pictures`.
Plan single_step(std::optional<LoadedPalette> palette, Step step, const InputSet& pictures = {});

/// For a step that reads many pictures: calls `work(i, warnings)` for each, in parallel. The
/// warnings, and any Error, go to the product in the pictures' order.
void for_each_picture(const InputSet& inputs, Product& product,
                      const std::function<void(std::size_t, Warnings&)>& work);

/// For an output of one format. Throws UsageError if it has an extension, and not that one.
void check_extension(const Path& output, std::string_view extension);

/// `step.make()`, with a lack of memory as an Error like any other.
Product make_product(const Step& step);

}  // namespace palkiln
