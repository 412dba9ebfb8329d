#include "studio.h"

#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/project/build.h"
#include "palkiln/sources/archives.h"
#include "setting_edits.h"

namespace palkiln {
namespace {

std::shared_ptr<const RenderedDraft> render_fully(RenderedDraft::Request request) {
  const auto rendered = std::make_shared<RenderedDraft>(std::move(request));
  rendered->develop();
  return rendered;
}

}  // namespace

Studio::Studio(Workbench bench, std::vector<Input> tried)
    : bench_(std::move(bench)), tried_(std::move(tried)) {
  renew(true);
}

Json::Object Studio::state() const {
  const auto reached = [&](Stage stage) { return shown_.stage >= stage ? shown_.revision : 0; };
  Json::Object state = bench_.describe();
  state.insert(state.end(),
               {{"revision", revision_},
                {"shown", shown_.revision},
                {"finished", reached(Stage::kFinal)},
                {"surveyed", reached(Stage::kSurveyed)},
                {"split", split_},
                {"note", note_},
                {"trouble", bench_.trouble().empty() ? shown_.trouble : bench_.trouble()},
                {"is_building", is_building_},
                {"palette", palette_},
                {"colormap", colormap_},
                {"look", shown_.sides.empty() ? Json() : shown_.sides[shown_.main]->describe()},
                {"survey", survey_},
                {"build", build_}});
  return state;
}

// Begins a revision, if there is something new to show.
void Studio::renew(bool is_forced) {
  const SettledDraft& settled = bench_.settled();
  std::string subject = fmt::format("{}\n{}\n{}", bench_.trouble(), as_text(settled.draft.project),
                                    as_text(settled.draft.palette));
  for (const OutputFile& recipe : settled.recipes) subject += as_text(recipe.bytes);
  if (std::exchange(revision_text_, subject) == subject && !is_forced) return;
  ++revision_;
  if (!bench_.trouble().empty()) {
    std::tie(shown_.revision, shown_.stage) = std::tuple(revision_, Stage::kChecked);
    return;
  }
  const ReadingFrom reading(*settled.files);
  palette_ = describe_ramps(settled.draft);
  colormap_ = describe_colormap(settled.draft);
}

void Studio::act(const Json& request) {
  const std::string& action = request["do"].text();
  const bool saves = action == "save" || action == "start";
  std::string note;
  if (saves) {
    std::tie(note, pending_build_) = bench_.save(action == "start");
    if (bench_.is_loose()) pending_build_.reset();
    saved_side_.reset();
  } else if (action == "undo") {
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
  const std::int64_t before = revision_;
  renew(saves || action == "split");
  if (revision_ != before && action != "split") build_ = {};
}

void Studio::drop(const std::string& name, Bytes bytes) {
  constexpr std::size_t kMostMegabytes = 256;
  // The name is only a label, and leads to no file.
  const std::string label = printable(name.substr(name.find_last_of("/\\:") + 1));
  if (dropped_bytes_ + bytes.size() > kMostMegabytes << 20)
    throw Error("the studio holds {} MB of dropped pictures; put these into the project",
                kMostMegabytes);
  const auto held = std::make_shared<const Bytes>(std::move(bytes));
  const Input picture{
      "(dropped)", label, true,
      std::make_shared<const Member>(Member{label, label, "", [held] { return *held; }})};
  load_picture(picture);  // Throws if it is none.
  dropped_bytes_ += held->size();
  std::erase_if(tried_, [&](const Input& other) { return other.relative == picture.relative; });
  tried_.push_back(picture);
  saved_side_.reset();
  renew(true);
}

void Studio::follow_disk() {
  bench_.follow_disk();
  saved_side_.reset();
  renew(!shown_.trouble.empty());
  if (shown_.trouble.empty()) shown_.stage = std::min(shown_.stage, Stage::kSurveyed);
}

RenderedDraft::Request Studio::request(bool is_quick) const {
  RenderedDraft::Request request{bench_.settled(), tried_, bench_.is_loose()};
  request.is_quick = is_quick;
  if (!shown_.sides.empty()) request.kinds = shown_.sides.back()->kinds();
  return request;
}

// A quick rendering is always finished, or a steady drag would show nothing.
Studio::Task Studio::render(bool is_quick) {
  const auto run = [this, main = request(is_quick), split = split_, saved = saved_side_,
                    revision = revision_,
                    settle_saved = bench_.saved_settler()]() mutable -> std::function<void()> {
    using Way = RenderedDraft::Way;
    Shown next{revision, main.is_quick ? Stage::kQuick : Stage::kFinal};
    try {
      next.sides = {render_fully(main)};
      RenderedDraft::Request other = main;
      if (split == "saved" && !saved)
        std::tie(other.settled, other.is_quick) = std::tuple(settle_saved(), false);
      if (split == "classic") other.way = Way::kClassic;
      if (split == "metric")
        other.way = next.sides[0]->metric() == Metric::kEuclidean ? Way::kOklab : Way::kEuclidean;
      if (split == "saved" && !saved) saved = render_fully(other);
      next.main = !split.empty() && other.way != Way::kOklab ? 1 : 0;
      if (!split.empty())
        next.sides.insert(next.sides.end() - next.main,
                          split == "saved" ? saved : render_fully(other));
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      next = {revision, Stage::kChecked, {}, 0, error.what()};
    }
    return [this, next, saved]() mutable {
      // The last good picture stays while a file is broken.
      if (next.sides.empty()) std::tie(next.sides, next.main) = std::tie(shown_.sides, shown_.main);
      if (next.revision == revision_) saved_side_ = saved;
      if (next.revision >= shown_.revision) shown_ = next;
    };
  };
  return {run, !is_quick};
}

Studio::Task Studio::survey() {
  const auto run = [this, rendered = shown_.sides[shown_.main]]() -> std::function<void()> {
    Usage usage{};
    Json figures;
    try {
      figures = rendered->survey(usage);
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception&) {
      // A file has changed under it, and the watch will bring a new revision.
    }
    return [this, usage, figures] {
      std::tie(usage_, survey_, shown_.stage) = std::tuple(usage, figures, Stage::kSurveyed);
    };
  };
  return {run, true};
}

// Something may have happened in a folder, and it need not have been to a file of ours.
Studio::Task Studio::check_files() {
  shown_.stage = Stage::kChecked;
  return {[this, same = request(false),
           known = shown_.sides[shown_.main]->stamp()]() -> std::function<void()> {
    try {
      if (RenderedDraft(same).stamp() == known) return [] {};
    } catch (const std::exception&) {
      // Rendering it again will say what is wrong.
    }
    return [this] { renew(true); };
  }};
}

std::optional<Studio::Task> Studio::next_rendering() {
  if (!bench_.trouble().empty()) return std::nullopt;
  if (shown_.revision != revision_) return render(bench_.is_in_gesture());
  if (shown_.stage == Stage::kChecked) return std::nullopt;
  return shown_.stage == Stage::kQuick   ? render(false)
         : shown_.stage == Stage::kFinal ? survey()
                                         : check_files();
}

std::optional<Studio::Task> Studio::next_build() {
  if (!pending_build_) return std::nullopt;
  is_building_ = true;
  return Task{[this, file = draft().file,
               answers = *std::exchange(pending_build_, std::nullopt)]() -> std::function<void()> {
    Outcome outcome;
    try {
      outcome = build(load_project(file), {.answers = answers});
    } catch (const Error& error) {
      outcome = {.errors = {failure_of(error)}, .summary = "made nothing"};
    } catch (const std::exception& error) {
      outcome = {.errors = {{error.what()}}, .summary = "stopped"};
    }
    Json::Array warnings, errors;
    for (const Warning& warning : outcome.warnings) warnings.emplace_back(warning.line());
    for (const Failure& error : outcome.errors) errors.emplace_back(error.line());
    return [this, result = Json::Object{
                      {"summary", outcome.summary}, {"warnings", warnings}, {"errors", errors}}] {
      std::tie(build_, is_building_) = std::tuple(result, false);
      follow_disk();
    };
  }};
}

bool Studio::step() {
  std::optional<Task> task = next_build();
  if (!task) task = next_rendering();
  if (task) task->run()();
  return task.has_value();
}

}  // namespace palkiln
