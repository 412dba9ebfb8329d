#pragma once

#include <deque>
#include <mutex>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "palkiln/plan/plan.h"
#include "palkiln/plan/records.h"
#include "palkiln/sources/real_paths.h"

namespace palkiln {

/// Thrown where going on would destroy a file. Before the steps run it stops all of them; from a
/// running step it fails that step.
class Conflict : public Error {
 public:
  using Error::Error;
};

/// Writes a version of `file` into `.palkiln/replaced/`, in the folder that holds `beside`. Returns
/// where.
Path keep_copy(const Path& file, ByteView contents, const Path& beside);

/// Every file that a command or a build writes passes through here, and this alone decides what may
/// be replaced:
///
/// - An input, a project file or a lock is never written over.
/// - No two outputs share a path, in any letter case.
/// - A file that `-o` names, or that is as we wrote it, is simply replaced.
/// - A file that holds the new bytes already is left alone.
/// - Any other file in the way is first copied to `.palkiln/replaced/`.
/// - A frame or variant that a command no longer makes is removed, if it is as we wrote it.
///
/// Thread-safe, once the plans have been entered.
class Ledger {
 public:
  struct Options {
    Path project_file;    ///< Empty for a command.
    Path named_output;    ///< A command's `-o`.
    bool is_dry = false;  ///< Does everything but write.
  };

  /// One of a project's tables. A command has the default one.
  struct Owner {
    std::size_t position = 0;
    int line = 0;

    bool operator==(const Owner&) const = default;
  };

  /// The frames, cells or variants that earlier runs of a command made from one source, and that
  /// this run does not make.
  struct Leftover {
    std::string source;  ///< For messages.
    std::vector<Path> files;
    std::vector<std::size_t> steps;  ///< Those of the plan that make the source's outputs now.
  };

  explicit Ledger(Options options);

  RealPaths& paths() { return paths_; }
  Records& records() { return records_; }

  /// Plans a job, and claims its outputs. Throws Conflict if one is taken, or is an input.
  ///
  /// A picture that the job's search finds where an output is to go is an input, unless a record
  /// names it or it holds that output's bytes. The job is then planned again without it.
  std::vector<Plan> enter(const Planner& planner, PlanContext context, Owner owner);

  /// Takes an output that no plan lists, such as an atlas's second page. Throws Conflict.
  void claim(const Path& output, Owner owner);

  /// Who has claimed the file at this real path, if anyone has.
  std::optional<Owner> owner_of(const std::string& path);

  /// In a project: true if a step that was entered reads the file at this real path.
  bool is_input(const std::string& path) const { return inputs_.contains(path); }

  /// Writes a step's files, all or none, and returns how many of them changed. Adds a warning for
  /// each file that was copied aside. Throws Error.
  std::size_t write(const Step& step, std::vector<OutputFile> files, Owner owner,
                    Warnings& warnings);

  /// For a command's plan, once it has been entered. Only files in the folder and the format of a
  /// source's present outputs count, and never an input.
  std::vector<Leftover> find_leftovers(const Plan& plan);

  /// Returns false, and leaves the file, if someone has changed it. Throws Error.
  bool remove_if_as_written(const Path& file);
  /// Writes new versions of a project's own files, all or none, as `--renumber` and the studio do.
  /// Each version that goes is copied aside first, unless it is a lock or one of those `ours`.
  /// Returns the copies, by the files. Throws Error.
  static std::map<Path, Path> revise(std::span<const OutputFile> files, const Path& project_file,
                                     const std::map<Path, Bytes>& ours = {});

  /// Saves the records, and clears what a killed run has left in the folders of the outputs.
  void close();

 private:
  struct Claim {
    std::string path;  // The real one.
    std::string shown;
    Owner owner;
    std::string source;  // What it is made from, for messages.
  };

  // What is kept of a Claim for the whole run. A batch has one for each file.
  struct Taken {
    Owner owner;
    std::string source;
    std::string path;  // Empty if it is all in lower case, as the key then has it.

    const std::string& real_path(const std::string& key) const { return path.empty() ? key : path; }
  };

  // An output that would land on an input.
  struct Overlap {
    Path input, output;
  };

  struct Survey {
    std::deque<Claim> claims;  // It shrinks as they are taken, so none is held twice.
    std::vector<Overlap> overlaps;
    std::vector<Path> may_write;
    std::vector<std::string> inputs;  // Their real paths, in a project.
  };

  Survey survey(std::span<const Plan> plans, Owner owner);
  std::set<std::string> files_unchanged_by(std::span<const Plan> plans,
                                           const std::set<std::string>& paths);
  void take(Claim claim);
  void check_is_no_input(const Step& step, const OutputFile& file, const std::string& path) const;
  void check_is_no_project_file(const Path& output, const std::string& path) const;
  std::string source_key(const Step& step);
  Warning set_aside(const Path& file) const;

  Options options_;
  RealPaths paths_;
  Records records_;
  std::mutex mutex_;
  std::unordered_map<std::string, Taken> claims_;  // By real path, in lower case.
  std::unordered_set<std::string> inputs_;
  std::set<std::string, std::less<>> folders_;
};

}  // namespace palkiln
