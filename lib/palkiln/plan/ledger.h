#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "palkiln/plan/plan.h"
#include "palkiln/sources/place_names.h"

namespace palkiln {

/// Thrown where going on would destroy a file. Before the steps run it stops all of them; from a
/// running step it fails that step.
class Conflict : public Error {
 public:
  using Error::Error;
};

/// Every place that a run or a project writes, held against each other and against what it reads.
/// Nothing is written that has not passed through it. Thread-safe.
class Ledger {
 public:
  /// Tells apart the tables of a project. The command line has one plan, and no owner.
  struct Table {
    std::size_t position;
    int line;
    bool operator==(const Table&) const = default;
  };
  using Owner = std::optional<Table>;

  PlaceNames& places() { return places_; }

  /// Nothing may be written to `file`. `what` describes it, as "the project file".
  void protect(const Path& file, const std::string& what);

  /// Takes `output` for `owner`, and returns its place. Throws Conflict if that is taken.
  std::string claim(const Path& output, Owner owner);

  /// Undoes `claim`.
  void release(const Path& output);

  /// Claims a plan's outputs. Throws Conflict if two steps share one, or if one would replace the
  /// plan's palette, an input, or a picture of someone's that lies among the inputs.
  /// `on_step` is called with each step in turn.
  void enter(const Plan& plan, Owner owner = {},
             const std::function<void(const Step&)>& on_step = {});

  /// Claims files that a step made but its plan did not list, such as an atlas's pages. Throws
  /// Conflict if one is taken or is an input.
  void admit(const Step& step, std::span<const OutputFile> files, Owner owner = {});

  /// The table that has claimed a place, if one has.
  Owner owner_of(const std::string& place);

  /// True if NAME-1.* or the like has been claimed, for an `output` of NAME.EXT.
  bool has_numbered_sibling(const Path& output);

  /// Clears what a killed run has left in the folders of the outputs.
  void remove_dead_temporaries();

 private:
  struct Claim {
    Owner owner;
    std::optional<std::size_t> step;  // Of its plan, once that is known.
  };

  Claim& take(const std::string& place, const Path& output, Owner owner);

  PlaceNames places_;
  std::mutex mutex_;
  std::unordered_map<std::string, Claim> claims_;
  std::unordered_map<std::string, std::string> protected_;
  std::unordered_set<std::string> numbered_stems_;
  std::set<std::string, std::less<>> folders_;
};

}  // namespace palkiln
