#include "shared_studio.h"

#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/plan/records.h"
#include "recolor.h"

namespace palkiln {

Path unsaved_file_of(const Path& project_file) {
  return state_folder(project_file.parent_path()) / (project_file.filename().string() + ".unsaved");
}

SharedStudio::SharedStudio(Studio studio, StateListener on_change)
    : on_change_(std::move(on_change)), studio_(std::move(studio)), kept_(studio_.unsaved()) {
  change([] {});
}

std::string SharedStudio::change(const std::function<void()>& work) {
  const std::scoped_lock lock(mutex_);
  const std::int64_t revision = studio_.revision();
  work();
  if (studio_.revision() != revision) is_outdated_ = true;
  Json::Object state = studio_.state();
  state.emplace_back("version", version_);
  changed_.notify_all();
  if (Json(state).dump() == state_) return state_;
  state.back().second = ++version_;
  state_ = Json(state).dump();
  if (on_change_) on_change_(state_);
  return state_;
}

void SharedStudio::keep_unsaved() try {
  const Bytes bytes = studio_.unsaved();
  if (bytes == kept_) return;
  const Path file = unsaved_file_of(studio_.draft().file);
  if (bytes.empty()) {
    remove_file(file);
  } else {
    write_file_atomically(file, bytes);
    write_file_atomically(file.parent_path() / ".gitignore", as_bytes("*\n"));
  }
  kept_ = bytes;
} catch (const Error&) {
  return;  // In a folder that cannot be written, a save will say so.
}

std::string SharedStudio::act(const Json& request) {
  if (request["do"].text() == "color") return describe_color(color_in(request)).dump();
  std::unique_lock turn(saving_, std::defer_lock);
  if (has_word("save start answer", request["do"].text())) turn.lock();
  std::optional<Studio::Task> build;
  const std::string state = change([&] {
    studio_.act(request);
    build = studio_.next_build();
    if (!studio_.is_dragging()) keep_unsaved();
  });
  return build ? change(build->run()) : state;
}

std::string SharedStudio::drop(const std::string& name, Bytes bytes) {
  return change([&] { studio_.drop(name, std::move(bytes)); });
}

std::string SharedStudio::wait(std::int64_t known) {
  // A page that is closed or reloaded leaves its call waiting, so only the newest few may wait.
  constexpr int kMostWaits = 4;
  std::unique_lock lock(mutex_);
  const std::int64_t own = ++waits_;
  changed_.notify_all();
  changed_.wait_for(lock, std::chrono::minutes(4),
                    [&] { return version_ != known || waits_ - own >= kMostWaits; });
  return state_;
}

Bytes SharedStudio::draw(const Json& request) {
  std::unique_lock reading(mutex_);
  const Sides sides = studio_.sides();
  reading.unlock();
  const std::scoped_lock lock(drawing_);
  return views_.draw(request, sides);
}

Draft SharedStudio::follow_disk() {
  Draft draft;
  change([&] {
    studio_.follow_disk();
    draft = studio_.draft();
  });
  return draft;
}

bool SharedStudio::render_next(bool waits) {
  std::optional<Studio::Task> task;
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return (task = studio_.next_rendering()) || !waits; });
    if (!task) return false;
    is_outdated_ = false;
  }
  try {
    std::function<void()> finish;
    const std::atomic<bool> never = false;
    run_cancellably(task->may_be_cancelled ? is_outdated_ : never, [&] { finish = task->run(); });
    change([&] {
      finish();
      if (task->may_be_cancelled) keep_unsaved();  // A drag has come to rest.
    });
  } catch (const Cancelled&) {
    // There is a newer revision to render.
  }
  return true;
}

}  // namespace palkiln
