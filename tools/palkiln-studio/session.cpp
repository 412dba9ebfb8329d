#include "session.h"

#include <chrono>

#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/project/build.h"
#include "palkiln/sources/archives.h"
#include "recolor.h"
#include "setting_edits.h"

namespace palkiln {

Session::Session(Workbench bench, std::vector<Input> guests)
    : bench_(std::move(bench)), guests_(std::move(guests)) {
  renew(false);
  worker_ = std::thread(&Session::work, this);
}

Session::~Session() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = is_outdated_ = true;
  }
  changed_.notify_all();
  worker_.join();
}

Json Session::state() const {
  Json::Object state = bench_.describe();
  state.insert(state.end(), {{"version", version_},
                             {"revision", revision_},
                             {"shown", shown_},
                             {"finished", finished_},
                             {"surveyed", surveyed_},
                             {"split", split_},
                             {"note", note_},
                             {"trouble", trouble_},
                             {"is_building", is_building_},
                             {"palette", palette_},
                             {"colormap", colormap_},
                             {"look", look_},
                             {"survey", survey_},
                             {"build", build_}});
  return state;
}

void Session::announce() {
  ++version_;
  changed_.notify_all();
}

void Session::renew(bool wants_quick) {
  try {
    palette_ = describe_ramps(bench_.draft());
    colormap_ = describe_colormap(bench_.draft());
  } catch (const Error& error) {
    trouble_ = error.what();
  }
  ++revision_;
  wants_quick_ = wants_quick;
  is_outdated_ = true;
  announce();
}

Json Session::act(const Json& request) {
  const std::string& action = request["do"].text();
  if (action == "color") return describe_color(color_in(request));
  if (action == "save" || action == "start") save(action == "start");

  const std::scoped_lock lock(mutex_);
  if (action == "save" || action == "start") return state();
  const Draft before = bench_.draft();
  std::string note;
  if (action == "undo") {
    bench_.undo();
  } else if (action == "redo") {
    bench_.redo();
  } else if (action == "theirs") {
    note = bench_.take_theirs();
  } else if (action == "split") {
    if (!request["value"].text().empty() &&
        !has_word("saved metric classic", request["value"].text()))
      throw Error("there is no such split");
    split_ = request["value"].text();
  } else {
    note = bench_.edit(request, usage_);
  }
  note_ = note;
  if (bench_.draft() != before) build_ = {};
  if (action == "split" || bench_.draft() != before) renew(!request["gesture"].is_null());
  return state();
}

void Session::save(bool starts_project) {
  const std::scoped_lock turn(building_);
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return shown_ == revision_; });
  note_ = bench_.save(starts_project);
  const BuildOptions options{.renumber = needs_renumbering_};
  const Path file = bench_.draft().file;
  build_ = {};
  is_building_ = !bench_.is_loose();
  renew(false);
  if (!is_building_) return;

  lock.unlock();
  Outcome outcome;
  try {
    outcome = build(load_project(file), options);
  } catch (const Error& error) {
    outcome = {.errors = {failure_of(error)}, .summary = "made nothing"};
  }
  Json::Array warnings, errors;
  for (const Warning& warning : outcome.warnings) warnings.emplace_back(warning.line());
  for (const Failure& error : outcome.errors) errors.emplace_back(error.line());
  lock.lock();
  build_ = Json::Object{{"summary", outcome.summary}, {"warnings", warnings}, {"errors", errors}};
  is_building_ = false;
  announce();
  lock.unlock();
  follow_disk();
}

Json Session::wait(std::int64_t known) {
  // A page that has gone leaves its wait behind, so only the newest few are kept.
  constexpr int kMostWaits = 4;
  std::unique_lock lock(mutex_);
  const std::int64_t own = ++waits_;
  changed_.notify_all();
  changed_.wait_for(lock, std::chrono::minutes(4),
                    [&] { return version_ != known || waits_ - own >= kMostWaits; });
  return state();
}

Bytes Session::draw(const Json& request) {
  std::unique_lock lock(mutex_);
  const Looks looks = looks_;
  lock.unlock();
  if (looks.empty()) throw Error("there is nothing to show yet");
  return views_.draw(request, looks);
}

Json Session::drop(const std::string& name, Bytes bytes) {
  constexpr std::size_t kMostMegabytes = 256;
  // The name is only a label, and leads to no file.
  const std::string label = printable(name.substr(name.find_last_of("/\\:") + 1));
  const std::size_t size = bytes.size();
  const auto held = std::make_shared<const Bytes>(std::move(bytes));
  const Input guest{
      "(dropped)", label, true,
      std::make_shared<const Member>(Member{label, label, "", [held] { return *held; }})};
  load_picture(guest);  // Throws if it is none.

  const std::scoped_lock lock(mutex_);
  if (dropped_bytes_ + size > kMostMegabytes << 20)
    throw Error("the studio holds {} MB of dropped pictures; put these into the project",
                kMostMegabytes);
  dropped_bytes_ += size;
  std::erase_if(guests_, [&](const Input& other) { return other.relative == guest.relative; });
  guests_.push_back(guest);
  renew(false);
  return state();
}

Draft Session::follow_disk() {
  const std::scoped_lock lock(mutex_);
  const Draft before = bench_.saved();
  try {
    bench_.follow_disk();
  } catch (const Error& error) {
    trouble_ = error.what();
    announce();
    return bench_.draft();
  }
  if (bench_.saved() != before || !trouble_.empty()) {
    renew(false);
  } else {
    may_be_stale_ = true;
    changed_.notify_all();
  }
  return bench_.draft();
}

Session::Looks Session::with_rival(const std::shared_ptr<const Look>& main, Look::Request request,
                                   const Draft& saved, const std::string& split) {
  if (split.empty()) return {main};
  const bool is_saved = split == "saved";
  if (is_saved && saved_look_ && saved_draft_ == saved &&
      (request.is_quick || saved_look_->stamp() == main->stamp()))
    return {saved_look_, main};
  if (is_saved) {
    request.draft = saved;
    request.is_quick = false;
  } else {
    request.way = split == "classic"                     ? Look::Way::kClassic
                  : main->metric() == Metric::kEuclidean ? Look::Way::kOklab
                                                         : Look::Way::kEuclidean;
  }
  const auto rival = std::make_shared<Look>(request);
  rival->develop();
  if (is_saved) std::tie(saved_look_, saved_draft_) = std::tie(rival, saved);
  return request.way == Look::Way::kOklab ? Looks{main, rival} : Looks{rival, main};
}

// The lock is let go for the slow parts. A quick look is always finished, or a steady drag would
// show nothing. The rest is dropped as soon as it is outdated.
void Session::make_looks(std::unique_lock<std::mutex>& lock) {
  const std::int64_t revision = revision_;
  Look::Request request{bench_.draft(), guests_, bench_.is_loose()};
  if (!looks_.empty()) request.uses = looks_.back()->uses();
  const Draft saved = bench_.saved();
  const std::string split = split_;
  const bool wants_quick = wants_quick_;
  is_outdated_ = false;
  lock.unlock();

  std::shared_ptr<Look> main;
  const auto show = [&](bool is_quick) {
    request.is_quick = is_quick;
    main = std::make_shared<Look>(request);
    main->develop();
    Looks looks = with_rival(main, request, saved, split);
    const std::scoped_lock relock(mutex_);
    looks_.swap(looks);
    look_ = main->describe();
    needs_renumbering_ = main->needs_renumbering();
    stamp_ = main->stamp();
    trouble_.clear();
    shown_ = revision;
    if (!is_quick) finished_ = revision;
    announce();
  };
  try {
    if (wants_quick) show(true);
    run_cancellably(is_outdated_, [&] {
      if (is_outdated_) return;
      show(false);
      Usage usage{};
      const Json survey = main->survey(usage);
      const std::scoped_lock relock(mutex_);
      std::tie(survey_, usage_, surveyed_) = std::tie(survey, usage, revision);
      look_ = main->describe();
      announce();
    });
    lock.lock();
  } catch (const Cancelled&) {
    lock.lock();
  } catch (const std::exception& error) {
    lock.lock();
    trouble_ = error.what();
    shown_ = finished_ = surveyed_ = revision;
    announce();
  }
}

void Session::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_stopping_ || surveyed_ != revision_ || may_be_stale_; });
    if (is_stopping_) return;
    may_be_stale_ = false;
    if (surveyed_ != revision_) {
      make_looks(lock);
      continue;
    }
    // Something has happened in a folder, which need not have been to a file of ours.
    const Look::Request request{bench_.draft(), guests_, bench_.is_loose()};
    lock.unlock();
    std::string stamp;
    try {
      stamp = Look(request).stamp();
    } catch (const std::exception& error) {
      stamp = error.what();
    }
    lock.lock();
    if (stamp != stamp_ && surveyed_ == revision_) renew(false);
  }
}

}  // namespace palkiln
