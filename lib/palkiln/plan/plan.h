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
  std::vector<std::string> notes;  ///< Lines to print before the summary.
  std::string text;                ///< A report for standard output.
  Json::Object figures;            ///< The report as `--json` prints it.
  /// For a step that another program runs: the further files that the program read.
  std::vector<Path> also_read;
};

/// One of the pictures that a step makes.
struct PlannedPicture {
  Input input;
  std::function<IndexedImage(Warnings&)> bake;  ///< Thread-safe. Errors name the file.
};

struct Step {
  std::vector<Path> inputs;
  Path output;  ///< The main output, or empty for a step that only reports.

  /// Thread-safe. Errors name their file.
  std::function<Product()> make;

  std::vector<Path> also_writes;  ///< Its other outputs, as far as they are known beforehand.
  /// Further files that an earlier run may have written, such as an atlas's later pages.
  std::vector<Path> may_write;

  /// The external program that does the work, if any. Such a step is slow, never gives quite the
  /// same bytes twice, and may read files beyond `inputs`.
  std::string program;

  /// Any other text that the output depends on, besides the options, the palette and the inputs'
  /// contents. A change in it makes the step stale.
  std::string variant;
  // The pictures or the colormap that the step would write, not yet encoded, so that they can be
  // shown. Either function may be empty.
  std::function<std::vector<PlannedPicture>()> pictures;
  std::function<Shades()> shades;

  // The next two fields are for a step that converts one picture of a batch. The picture's file is
  // the first input.
  std::string member;    ///< The picture's path within its file, if the file is an archive.
  bool is_part = false;  ///< The picture is one frame, cell or variant of its file.

  /// Its first input, or else its output, for messages.
  std::string source() const { return (inputs.empty() ? output : inputs[0]).generic_string(); }
};

struct Plan {
  std::optional<LoadedPalette> palette;
  std::size_t size = 0;
  /// Steps are described on demand, so that a large batch costs no memory.
  std::function<Step(std::size_t)> step;
  std::optional<Path> batch_output;  ///< Set for a batch: where its files go.
  std::size_t skipped = 0;           ///< How many files were passed over as not being pictures.
  Warnings warnings;                 ///< The palette's, and any others from planning.

  std::shared_ptr<const InputSet> pictures;  ///< Set for a batch: what its first steps convert.
  std::string fingerprint;                   ///< In a project: a hash of the job's options.

  /// Adds the warnings and the count of skipped files from a search for inputs. With a palette,
  /// `warnings` is first reset to the palette's.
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

/// For an output that has only one format. Throws UsageError if `output` has an extension other
/// than `extension`.
void check_extension(const Path& output, std::string_view extension);

/// `step.make()`, with a lack of memory as an Error like any other.
Product make_product(const Step& step);

}  // namespace palkiln
