#include "studio.h"

#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/options/spellings.h"
#include "palkiln/plan/ledger.h"
#include "palkiln/project/build.h"
#include "setting_edits.h"

namespace palkiln {
namespace {

std::shared_ptr<const RenderedDraft> render_fully(RenderedDraft::Request request) {
  const auto rendered = std::make_shared<RenderedDraft>(std::move(request));
  rendered->build_scene();
  return rendered;
}

// Reads the flags of a `palkiln build` that an error message suggested and the user clicked.
Answers answers_in(const Json::Array& words) {
  Answers answers;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i].text();
    answers.renumbers |= word == "--renumber";
    answers.keeps_indices |= word == "--keep-indices";
    if (has_word("--map --made-for", word) && i + 1 < words.size())
      (word == "--map" ? answers.map : answers.made_for).push_back(words[++i].text());
  }
  return answers;
}

}  // namespace

Studio::Studio(Workbench bench, Bytes left_over)
    : bench_(std::move(bench)), left_over_(std::move(left_over)) {
  begin_revision(true);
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
                {"sides", describe_sides()},
                {"tried", tray_.describe()},
                {"folders", folders_},
                {"has_left_over", !left_over_.empty()},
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

// Each side's metric, and where its ramps are.
Json Studio::describe_sides() const {
  Json::Array sides;
  for (const auto& side : shown_.sides) {
    Json::Object ramps;
    for (const auto& [id, ramp] : side->draft().layout.ramps)
      ramps.emplace_back(id, Json::Array{ramp.first, ramp.length});
    sides.emplace_back(
        Json::Object{{"metric", name_of(side->metric(), kMetricNames)}, {"ramps", ramps}});
  }
  return sides;
}

// Begins a revision, if there is something new to show.
void Studio::begin_revision(bool is_forced) {
  const SettledDraft& settled = bench_.settled();
  std::string subject = fmt::format("{}\n{}\n{}", bench_.trouble(), as_text(settled.draft.project),
                                    as_text(settled.draft.palette));
  subject += settled.draft.colormap;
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
  folders_ = Json::array_of(picture_folders(settled.draft));
}

// The actions that change the draft.
std::string Studio::change(const Json& request) {
  const std::string& action = request["do"].text();
  const auto text_at = [&](const char* key) {
    return request[key].is_null() ? "" : request[key].text();
  };
  // A ramp added since the last save must not count as unused, or it could be shortened to make
  // room for the next new ramp.
  Usage usage = usage_;
  std::erase_if(usage,
                [&](const auto& row) { return !bench_.saved_layout().ramps.contains(row.first); });
  return bench_.edit(
      [&](Draft& draft) {
        return action == "set" ? edit_setting(draft, request) : edit_palette(draft, request, usage);
      },
      {text_at("gesture"), text_at("step")});
}

// Adds tried files to the project: all of them, or if one does not fit, none.
std::string Studio::keep(const Json& request) {
  const std::vector<TriedFile> files = tray_.select(request["names"]);
  const std::string folder = request["folder"].is_null() ? "" : request["folder"].text();
  Workbench next = bench_;
  Addition addition;
  std::string note = next.edit(
      [&](Draft& draft) { return (addition = add_to_project(draft, files, folder)).note; }, {});
  for (const auto& [file, copy] : Ledger::revise(addition.files, draft().file))
    note += fmt::format(" The old {} is kept as {}.", file.generic_string(), copy.generic_string());
  bench_ = std::move(next);
  tray_.remove(files);
  return note;
}

void Studio::act(const Json& request) {
  const std::string& action = request["do"].text();
  std::string note;
  if (has_word("save start", action)) {
    std::tie(note, pending_build_) = bench_.save(action == "start");
    if (bench_.is_loose()) pending_build_.reset();
  } else if (action == "answer") {
    if (bench_.is_loose()) throw Error("there is no project to build yet");
    pending_build_ = answers_in(request["words"].array());
  } else if (action == "undo") {
    bench_.undo();
  } else if (action == "redo") {
    bench_.redo();
  } else if (action == "theirs") {
    note = bench_.take_theirs();
  } else if (action == "restore") {
    bench_.restore(left_over_);
    left_over_.clear();
  } else if (action == "keep") {
    note = keep(request);
  } else if (action == "untry") {
    tray_.remove(tray_.select(request["names"]));
  } else if (action == "colormap") {
    bench_.show_colormap(request["value"].text());
  } else if (action == "split") {
    if (!request["value"].text().empty() &&
        !has_word("saved metric classic source", request["value"].text()))
      throw Error("there is no such split");
    split_ = request["value"].text();
  } else if (action != "forget") {
    note = change(request);
  }
  // Edits of an earlier run are put aside once the user has gone on without them.
  if (!left_over_.empty() && (action == "forget" || !bench_.unsaved().empty())) {
    const Path copy = keep_copy("unsaved-edits.json", std::exchange(left_over_, {}), draft().file);
    note += fmt::format(" The edits from last time are put aside in {}.", copy.generic_string());
  }
  note_ = trimmed(note);
  const std::int64_t before = revision_;
  const bool changes_files = has_word("save start keep untry colormap", action);
  if (changes_files) saved_side_.reset();
  begin_revision(changes_files || action == "split");
  if (revision_ != before && action != "split") build_ = {};
}

void Studio::drop(const std::string& name, Bytes bytes) {
  tray_.put(name, std::move(bytes));
  saved_side_.reset();
  begin_revision(true);
}

void Studio::follow_disk() {
  const std::string before = revision_text_;
  bench_.follow_disk();
  saved_side_.reset();
  begin_revision(!shown_.trouble.empty());
  if (revision_text_ != before) forget_messages();
  if (shown_.trouble.empty()) shown_.stage = std::min(shown_.stage, Stage::kSurveyed);
}

RenderedDraft::Request Studio::request(bool is_quick) const {
  RenderedDraft::Request request{bench_.settled(), tray_.pictures(), bench_.is_loose()};
  request.is_quick = is_quick;
  if (!shown_.sides.empty()) request.kinds = shown_.sides.back()->kinds();
  return request;
}

// A quick rendering is always finished, or a steady drag would show nothing.
Studio::Task Studio::render(bool is_quick) {
  const auto run = [this, main = request(is_quick), split = split_ == "source" ? "" : split_,
                    saved = saved_side_, revision = revision_,
                    settle_saved = bench_.saved_settler()]() mutable -> std::function<void()> {
    using Preset = RenderedDraft::Preset;
    Shown next{revision, main.is_quick ? Stage::kQuick : Stage::kFinal};
    try {
      next.sides = {render_fully(main)};
      RenderedDraft::Request other = main;
      if (split == "saved" && !saved)
        std::tie(other.settled, other.is_quick) = std::tuple(settle_saved(), false);
      if (split == "classic") other.preset = Preset::kClassic;
      if (split == "metric")
        other.preset =
            next.sides[0]->metric() == Metric::kEuclidean ? Preset::kOklab : Preset::kEuclidean;
      if (split == "saved" && !saved) saved = render_fully(other);
      next.main = !split.empty() && other.preset != Preset::kOklab ? 1 : 0;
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
    Usage usage;
    Json figures;
    try {
      figures = rendered->survey(usage);
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception&) {
      // A file changed during the survey, and the watch will bring a new revision.
    }
    return [this, usage, figures] {
      std::tie(usage_, survey_, shown_.stage) = std::tuple(usage, figures, Stage::kSurveyed);
    };
  };
  return {run, true};
}

// The watch reports a change to any file in a folder. This task plans the draft again, and begins a
// revision only if a file that the rendering reads has changed.
Studio::Task Studio::check_files() {
  shown_.stage = Stage::kChecked;
  return {[this, same = request(false),
           known = shown_.sides[shown_.main]->stamp()]() -> std::function<void()> {
    try {
      if (RenderedDraft(same).stamp() == known) return [] {};
    } catch (const std::exception&) {
      // Rendering it again will say what is wrong.
    }
    return [this] {
      if (!build_.is_null() && !build_["errors"].array().empty()) forget_messages();
      begin_revision(true);
    };
  }};
}

std::optional<Studio::Task> Studio::next_rendering() {
  if (!bench_.trouble().empty()) return std::nullopt;
  // A page that has nothing to show yet gets a quick look first, as a drag does.
  if (shown_.revision != revision_) return render(bench_.is_in_gesture() || shown_.revision == 0);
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
      const std::string note = note_;
      follow_disk();
      std::tie(build_, note_, is_building_) = std::tuple(result, note, false);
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
