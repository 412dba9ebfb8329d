#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "look.h"
#include "views.h"
#include "workbench.h"

namespace palkiln {

/// The studio behind its page. It holds the draft, so a reload loses nothing, and a thread of its
/// own keeps the looks up to date. Thread-safe. What it is asked may throw Error.
class Session {
 public:
  Session(Workbench bench, std::vector<Input> guests);
  ~Session();

  /// Does what `request["do"]` says, and returns the new state.
  Json act(const Json& request);
  /// The state, once its version is past `known`. It may also come back unchanged.
  Json wait(std::int64_t known);
  /// See Views::draw.
  Bytes draw(const Json& request);
  /// Takes a picture to try.
  Json drop(const std::string& name, Bytes bytes);
  /// Looks at the files again, and returns the draft.
  Draft follow_disk();

 private:
  using Looks = std::vector<std::shared_ptr<const Look>>;

  // These need the mutex to be held.
  Json state() const;
  void announce();
  void renew(bool wants_quick);

  void save(bool starts_project);
  void work();
  void make_looks(std::unique_lock<std::mutex>& lock);
  Looks with_rival(const std::shared_ptr<const Look>& main, Look::Request request,
                   const Draft& saved, const std::string& split);

  Views views_;
  std::mutex building_;
  std::atomic<bool> is_outdated_ = false;   // What the worker is busy with.
  std::shared_ptr<const Look> saved_look_;  // The worker's own.
  Draft saved_draft_;

  std::mutex mutex_;  // Guards all the rest.
  std::condition_variable changed_;
  Workbench bench_;
  std::vector<Input> guests_;
  std::size_t dropped_bytes_ = 0;
  std::string split_, note_, trouble_;
  Json palette_, colormap_, look_, survey_, build_;
  Usage usage_{};
  Looks looks_;  // From left to right.
  bool needs_renumbering_ = false;
  std::string stamp_;
  std::int64_t version_ = 0, waits_ = 0;
  std::int64_t revision_ = 0, shown_ = 0, finished_ = 0, surveyed_ = 0;  // Each is a revision.
  bool wants_quick_ = false, may_be_stale_ = false, is_building_ = false, is_stopping_ = false;
  std::thread worker_;
};

}  // namespace palkiln
