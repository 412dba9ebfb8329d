#include "look.h"

#include <algorithm>

#include "palkiln/analysis/coverage.h"
#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/colormap/columns.h"
#include "palkiln/image/frame_names.h"
#include "palkiln/jobs/preview/stage.h"
#include "palkiln/project/table_order.h"
#include "palkiln/sources/search.h"

namespace palkiln {
namespace {

constexpr std::size_t kMostReels = 48, kMostVariants = 8, kMostQuickFrames = 32,
                      kMostSurveyed = 256, kMostMessages = 20;
constexpr int kLargest = 256;  // A picture with a longer side is large.

using Kind = Look::Use::Kind;

struct ScenePart {
  std::vector<Path> PreviewOptions::*paths;
  std::vector<SceneImage> Cast::*images;
  std::string_view words;  // A tile with one of these in its name has this part.
};

constexpr auto kSceneParts = std::to_array<ScenePart>({
    {&PreviewOptions::water, &Cast::waters, "water lava slime liquid"},
    {&PreviewOptions::ceiling, &Cast::ceilings, "ceil"},
    {&PreviewOptions::floor, &Cast::floors, "floor flat ground"},
    {&PreviewOptions::walls, &Cast::walls},
    {&PreviewOptions::sprites, &Cast::sprites},
});

const ScenePart& part_of_tile(const std::string& name) {
  return *std::ranges::find_if(kSceneParts, [lower = to_lower(name)](const ScenePart& part) {
    return part.words.empty() ||
           std::ranges::any_of(split(part.words, " "), [&](std::string_view word) {
             return lower.find(word) != std::string::npos;
           });
  });
}

Look::Use use_of(const IndexedImage& image) {
  if (image.empty()) return {};
  return {has_holes(image) ? Kind::kSprite : Kind::kTile,
          std::max(image.width, image.height) > kLargest};
}

bool makes_pictures(const ProjectTable& table) {
  return has_word("convert atlas compose", table.kind->name);
}

std::string name_of_picture(const Input& input) {
  return Path(input.relative).replace_extension().generic_string();
}

bool goes_on(const Input& input) { return input.part && input.part->is_later_frame; }

}  // namespace

Look::Look(Request request) : request_(std::move(request)), cache_(request_.draft.file) {
  read_project();
  const ProjectTable& colormap = *find_colormap(project_, request_.draft);
  metric_ = under_rules(colormap, {}).options.part<ColormapOptions>()->metric;
  const Plan plan = plan_table(colormap, context_for(colormap)).at(0);
  const Step step = plan.step(0);
  loaded_ = *plan.palette;
  make_shades_ = step.shades;
  note_files(step.inputs);
  if (request_.draft.palette.empty()) note_files(std::array{request_.draft.palette_file});
  for (const Warning& warning : plan.warnings) warn(warning);

  view_.convert.metric = metric_;
  bool has_view = false;
  for (const ProjectTable& table : project_.tables) {
    if (!is_on_show(table, request_.draft)) continue;
    try {
      // What another table makes is on show already, and on disk it is older than the draft.
      const auto feeds_pictures = [&](std::size_t i) { return makes_pictures(project_.tables[i]); };
      if (makes_pictures(table) && std::ranges::none_of(table.feeders, feeds_pictures))
        plan_pictures(table);
      if (table.kind->name != "preview" || std::exchange(has_view, true)) continue;
      const BoundJob job = under_rules(table, {});
      view_ = *job.options.part<PreviewOptions>();
      view_selection_ = combine(job.options, context_for(table)).selection;
      note_files(files_of(view_, palette(), view_selection_));
    } catch (const NoPictures&) {
      continue;
    } catch (const Error& error) {
      fail(fmt::format("{}: line {}: {}", project_.file.generic_string(), table.line,
                       naming_settings(error.message(), table.job.options)));
    }
  }

  const auto baker =
      std::make_shared<const FileBaker>(palette(), ConvertOptions{.metric = metric_});
  for (const Input& guest : request_.guests) {
    note_files(std::array{guest.path});
    add_picture({guest,
                 [baker, guest](Warnings& warnings) {
                   BakedFile baked = baker->bake(guest);
                   warnings = baked.warnings;
                   return baked.texture.image();
                 }},
                {}, nullptr);
  }
  stamp_ = content_hash(as_bytes(stamp_));
}

// Bare indices that the draft has made stale are renumbered, as the build after a save will do.
void Look::read_project() {
  project_ = project_of(request_.draft);
  palettes_.emplace(project_, cache_);
  std::vector<TomlEdit> edits;
  for (const ProjectTable& table : project_.tables) {
    for (const StaleIndices& stale : palettes_->find_stale(table, false)) {
      if (stale.text.empty() || stale.indices.file != project_.file)
        throw Error("{}", stale.complaint.line());
      edits.push_back({stale.indices.value, toml_string(stale.text)});
    }
  }
  if (!edits.empty()) {
    needs_renumbering_ = true;
    request_.draft.project = edit_toml(request_.draft.project, edits);
    project_ = project_of(request_.draft);
    palettes_.emplace(project_, cache_);
  }
  for (ProjectTable& table : project_.tables) {
    overrule(table.settings, table);
    for (Rule& rule : table.rules) overrule(rule.settings, table);
  }
}

void Look::overrule(Settings& settings, const ProjectTable& table) const {
  const auto set = [&](const char* name, std::vector<std::string> values) {
    settings.push_back({name, std::move(values), name, true});
  };
  const Way way = request_.way;
  if (way != Way::kAsSet) set("metric", {way == Way::kOklab ? "oklab-tuned" : "euclidean"});
  if (table.kind->name != "colormap") return;
  if (way == Way::kClassic || request_.is_quick) {
    set("solver", {"nearest"});
    set("art", {});
  }
  if (way != Way::kClassic) return;
  set("hue-shift", {"0"});
  set("phases", {"1"});
  set("shade-into", {});
}

PlanContext Look::context_for(const ProjectTable& table) {
  std::set<Path> outputs;
  for (const ProjectTable& other : project_.tables) {
    if (std::ranges::count(table.feeders, &other - project_.tables.data()) == 0)
      outputs.insert(other.outputs.begin(), other.outputs.end());
  }
  const bool may_be_missing = request_.is_loose || !table.feeders.empty();
  return {project_.file.parent_path(),
          {.is_hidden =
               [outputs](const Path& path) { return outputs.contains(path.lexically_normal()); },
           .may_be_missing = [may_be_missing](const Path& /*folder*/) { return may_be_missing; }},
          palettes_->hook_for(table.job, table.kind->name != "colormap")};
}

void Look::plan_pictures(const ProjectTable& table) {
  for (const Plan& plan : plan_table(table, context_for(table))) {
    for (std::size_t i = 0; i < plan.size; ++i) {
      const Step step = plan.step(i);
      if (!step.pictures) continue;
      note_files(step.inputs);
      for (PlannedPicture& planned : step.pictures())
        add_picture(std::move(planned), step.output, &table);
    }
  }
}

void Look::add_picture(PlannedPicture planned, Path output, const ProjectTable* table) {
  const Input& input = planned.input;
  std::string name = name_of_picture(input);
  const bool is_composed = table != nullptr && table->kind->name == "compose";
  if (goes_on(input) && !reels_.empty()) {
    name = reels_.back().name;
  } else if (const auto [actor, direction] = sequence_of(name); !is_composed) {
    name = name.starts_with(fmt::format("{}_d{}", actor, direction)) || direction != 0
               ? fmt::format("{}_d{}", actor, direction)
               : actor;
  }
  // A picture that two tables take is shown once.
  const auto [known, is_new] = reel_named_.try_emplace(name, reels_.size());
  if (is_new) reels_.push_back({name});
  std::vector<std::size_t>& frames = reels_[known->second].frames;
  if (!frames.empty() && exhibits_[frames[0]].table != table && table != nullptr) return;
  if (!frames.empty() && exhibits_[frames[0]].table != table) frames.clear();
  frames.push_back(exhibits_.size());
  Exhibit& exhibit = exhibits_.emplace_back();
  exhibit.planned = std::move(planned);
  exhibit.output = std::move(output);
  exhibit.table = table;
}

void Look::note_files(std::span<const Path> files) {
  if (request_.is_quick) return;
  for (const Path& file : files)
    stamp_ +=
        fmt::format("{} {}\n", file.string(), file_status(file).value_or(FileStatus{}).changed_ns);
}

// What is true of many files is said of one.
void Look::warn(const Warning& warning) const {
  const std::string text = naming_settings(warning.text, project_.tables[0].job.options);
  const std::scoped_lock lock(mutex_);
  if (warnings_.size() < kMostMessages)
    warnings_.try_emplace(text, Warning{warning.kind, text, warning.file}.line());
}

void Look::fail(const std::string& line) const {
  const std::scoped_lock lock(mutex_);
  if (errors_.size() < kMostMessages) errors_.insert(line);
}

IndexedImage Look::bake(const Exhibit& exhibit) const try {
  Warnings warnings;
  IndexedImage image = exhibit.planned.bake(warnings);
  for (const Warning& warning : warnings) warn(warning);
  return image;
} catch (const Error& error) {
  fail(error.what());
  return {};
}

const IndexedImage& Look::image_of(std::size_t position) const {
  Exhibit& exhibit = exhibits_[position];
  const std::scoped_lock lock(exhibit.mutex);
  if (!exhibit.image) exhibit.image = bake(exhibit);
  return *exhibit.image;
}

std::vector<const IndexedImage*> Look::frames_of(const Reel& reel) const {
  std::vector<const IndexedImage*> images(reel.frames.size());
  parallel_for(images.size(),
               [&](std::size_t i) { images[i] = &image_of(reel.frames[i - i % stride_]); });
  return images;
}

void Look::choose_sample() {
  const std::vector<std::size_t> chosen = even_sample(reels_.size(), kMostReels);
  std::vector<Use> uses(chosen.size());
  parallel_for(chosen.size(), [&](std::size_t i) {
    const Reel& reel = reels_[chosen[i]];
    const auto known = request_.uses.find(reel.name);
    uses[i] = request_.is_quick && known != request_.uses.end() ? known->second
                                                                : use_of(image_of(reel.frames[0]));
  });
  std::size_t frames = 0;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const Reel& reel = reels_[chosen[i]];
    request_.uses[reel.name] = uses[i];
    if (uses[i].kind == Kind::kSprite || goes_on(exhibits_[reel.frames.back()].planned.input)) {
      sample_.push_back(reel);
      frames += reel.frames.size();
    } else if (uses[i].kind != Kind::kBroken) {
      for (const std::size_t frame : even_sample(reel.frames.size(), kMostVariants))
        sample_.push_back({reel.name, {reel.frames[frame]}});
    }
  }
  if (request_.is_quick) stride_ = 1 + frames / kMostQuickFrames;
}

// Those of the sample that are made from `path` or written to it, or to anything below it.
std::vector<const Look::Reel*> Look::reels_at(const Path& path) const {
  const auto lies_in = [](const Path& file, const Path& place) {
    return (file / "").generic_string().starts_with((place / "").generic_string());
  };
  const Path folder = file_status(path) || path.filename().string().find('*') == std::string::npos
                          ? path
                          : search_root(path);
  std::vector<const Reel*> found;
  for (const Reel& reel : sample_) {
    const Exhibit& exhibit = exhibits_[reel.frames[0]];
    if (lies_in(exhibit.output, folder) || lies_in(exhibit.planned.input.path, path))
      found.push_back(&reel);
  }
  return found;
}

std::vector<SceneImage> Look::images_of(std::span<const Reel* const> reels) const {
  std::vector<std::vector<const IndexedImage*>> frames(reels.size());
  parallel_for(reels.size(), [&](std::size_t i) { frames[i] = frames_of(*reels[i]); });
  std::vector<SceneImage> images;
  for (std::size_t i = 0; i < reels.size(); ++i) {
    for (std::size_t frame = 0; frame < frames[i].size(); ++frame) {
      if (frames[i][frame]->empty()) continue;
      images.push_back({name_of_picture(exhibits_[reels[i]->frames[frame]].planned.input),
                        *frames[i][frame],
                        {palette().transparent},
                        frame > 0});
    }
  }
  return images;
}

// A [[preview]] names what it will. The project's other pictures take the parts that it leaves
// open, and its effects always play.
Cast Look::cast() const {
  PreviewOptions rest = view_;
  Cast cast;
  for (const ScenePart& part : kSceneParts) {
    std::vector<const Reel*> reels;
    std::erase_if(rest.*part.paths, [&](const Path& path) {
      append(reels, reels_at(path));
      return !reels_at(path).empty();
    });
    for (const Reel& reel : sample_) {
      const auto [kind, is_large] = request_.uses.at(reel.name);
      const bool fits = kind == Kind::kSprite
                            ? part.images == &Cast::sprites
                            : kind == Kind::kTile && !is_large && &part == &part_of_tile(reel.name);
      const bool is_effect =
          kind == Kind::kSprite && goes_on(exhibits_[reel.frames.back()].planned.input);
      if (fits && ((view_.*part.paths).empty() || is_effect) &&
          std::ranges::count(reels, &reel) == 0)
        reels.push_back(&reel);
    }
    cast.*part.images = images_of(reels);
  }
  try {
    Warnings warnings;
    Cast more = load_cast(rest, loaded_, view_selection_, warnings);
    for (const ScenePart& part : kSceneParts)
      append(cast.*part.images, std::move(more.*part.images));
    for (const Warning& warning : warnings) warn(warning);
  } catch (const Error& error) {
    fail(error.what());
  }
  return cast;
}

void Look::develop() {
  const Shades shades = make_shades_();
  choose_sample();
  Warnings none;
  scene_ = make_scene(cast(), Baker(palette(), tile_options(view_.convert)), none);
  scene_.shades = shades;
  unlit_ = scene_;
  unlit_.shades = {identity_table(1)};
  unlit_.cycles.clear();
}

Json Look::describe() const {
  Json::Array reels;
  for (const Reel& reel : reels_) {
    const ProjectTable* table = exhibits_[reel.frames[0]].table;
    reels.emplace_back(Json::Object{
        {"name", reel.name},
        {"frames", reel.frames.size()},
        {"line", table != nullptr ? table->line : 0},
        {"dither", table != nullptr ? table->job.options.find("dither")->get().at(0) : ""}});
  }
  const std::scoped_lock lock(mutex_);
  Json::Array warnings;
  for (const auto& [text, line] : warnings_) warnings.emplace_back(line);
  return Json::Object{{"reels", std::move(reels)},
                      {"shades", scene_.shades.count()},
                      {"camera", Json::array_of(view_.camera)},
                      {"distance", view_.view_distance},
                      {"warnings", warnings},
                      {"errors", Json::array_of(errors_)}};
}

Json Look::survey(Usage& usage) const {
  Coverage coverage(palette(), metric_);
  std::mutex mutex;
  const std::vector<std::size_t> chosen = even_sample(exhibits_.size(), kMostSurveyed);
  parallel_for(chosen.size(), [&](std::size_t i) {
    const Exhibit& exhibit = exhibits_[chosen[i]];
    const IndexedImage& image = image_of(chosen[i]);
    if (image.empty()) return;
    if (exhibit.table == nullptr || exhibit.table->kind->name != "compose") {
      const ConvertOptions* options =
          exhibit.table != nullptr ? exhibit.table->job.options.part<ConvertOptions>() : nullptr;
      const PreparedFile file = load_colors(exhibit.planned.input, loaded_,
                                            options != nullptr ? *options : ConvertOptions());
      coverage.add(exhibit.planned.input.relative.generic_string(), file.layers[0].colors(),
                   file.layers[0].keying());
    }
    const std::scoped_lock lock(mutex);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) usage[image.at(x, y)] += image.is_hole(x, y) ? 0 : 1;
    }
  });

  Json::Array lacks, stops;
  for (const Lack& lack : coverage.lacks()) {
    lacks.emplace_back(Json::Object{{"color", to_hex(lack.color)},
                                    {"gets", to_hex(palette()[lack.index])},
                                    {"entry", lack.index},
                                    {"de2000", lack.de2000},
                                    {"pictures", Json::array_of(lack.pictures)}});
  }
  const Ramp missing = coverage.best_new_ramp().value_or(Ramp());
  for (const Srgb8 stop : missing.stops) stops.emplace_back(to_hex(stop));
  return Json::Object{{"usage", Json::array_of(usage)}, {"lacks", lacks}, {"missing", stops}};
}

}  // namespace palkiln
