// How a RenderedDraft plans its project and bakes the pictures.

#include "rendered_draft.h"

#include <algorithm>

#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/image/frame_names.h"
#include "palkiln/jobs/preview/stage.h"
#include "palkiln/plan/material_names.h"

namespace palkiln {
namespace {

constexpr std::size_t kMostMessages = 20;

bool makes_pictures(const ProjectTable& table) {
  return has_word("convert atlas compose", table.kind->name);
}

// Puts the settings that `request` asks for over those of a table or a rule.
void overrule(Settings& settings, const ProjectTable& table,
              const RenderedDraft::Request& request) {
  using Preset = RenderedDraft::Preset;
  const auto set = [&](const char* name, std::vector<std::string> values) {
    settings.push_back({name, std::move(values), name, true});
  };
  const Preset preset = request.preset;
  if (preset != Preset::kAsSet)
    set("metric", {preset == Preset::kOklab ? "oklab-tuned" : "euclidean"});
  if (table.kind->name != "colormap") return;
  if (preset == Preset::kClassic || request.is_quick) {
    set("solver", {"nearest"});
    set("art", {});
  }
  if (preset != Preset::kClassic) return;
  set("hue-shift", {"0"});
  set("phases", {"1"});
  set("shade-into", {});
}

}  // namespace

RenderedDraft::RenderedDraft(Request request)
    : request_(std::move(request)), files_(*request_.settled.files) {
  const ReadingFrom reading(files_);
  project_ = project_of(request_.settled.draft);
  for (ProjectTable& table : project_.tables) {
    overrule(table.settings, table, request_);
    for (Rule& rule : table.rules) overrule(rule.settings, table, request_);
  }
  std::vector<std::size_t> open = find_colormap(project_, draft())->feeders;
  while (!open.empty() && !request_.is_quick) {
    const std::size_t feeder = open.back();
    open.pop_back();
    if (project_.tables[feeder].kind->name != "blender" && colormap_feeders_.insert(feeder).second)
      append(open, project_.tables[feeder].feeders);
  }
  planner_.emplace(project_, ProjectPlanner::Options{.answers = request_.settled.answers,
                                                     .is_dry = true,
                                                     .is_not_started = request_.is_loose});
  const std::vector<StaleSetting> stale =
      planner_->plan(std::bind_front(&RenderedDraft::take_table, this));
  if (!stale.empty()) throw Error("{}", stale[0].complaint.line());
  if (!make_shades_)
    throw Error(
        "{}", errors_.empty() ? "the colormap has no pictures to be solved for" : *errors_.begin());
  note_files(std::array{request_.settled.draft.palette_file, planner_->palettes().lock().file()});

  const auto baker =
      std::make_shared<const FileBaker>(palette(), ConvertOptions{.metric = metric_});
  for (const Input& picture : request_.tried) {
    note_files(std::array{picture.path});
    const auto bake = [baker, picture](Warnings& warnings) {
      BakedFile baked = baker->bake(picture);
      warnings = baked.warnings;
      return baked.texture.image();
    };
    add_picture({picture, bake}, {}, nullptr);
  }
  name_clips();
  stamp_ = content_hash(as_bytes(stamp_));
}

void RenderedDraft::take_table(std::size_t position, const PlannedTable& planned) {
  const ProjectTable& table = project_.tables[position];
  if (colormap_feeders_.contains(position)) make_in_memory(planned);
  for (const Plan& plan : planned.plans) {
    for (std::size_t i = 0; table.kind->name == "blender" && i < plan.size; ++i)
      planner_->keep_earlier_outputs(plan.step(i), position);
  }
  if (!uses_draft_palette(table, request_.settled.draft)) return;
  for (const Failure& error : planned.errors) note_error(error.line());
  // Skip the pictures of a table that reads another picture table's output. They are already shown
  // for that other table, and its output on disk is older than the draft.
  const auto feeds_pictures = [&](std::size_t i) { return makes_pictures(project_.tables[i]); };
  const bool has_pictures =
      makes_pictures(table) && std::ranges::none_of(table.feeders, feeds_pictures);
  for (const Plan& plan : planned.plans) {
    for (std::size_t i = 0; i < plan.size; ++i) {
      const Step step = plan.step(i);
      if (table.feeders.empty() || has_pictures || step.shades) note_files(step.inputs);
      for (PlannedPicture& picture :
           has_pictures&& step.pictures ? step.pictures() : std::vector<PlannedPicture>())
        add_picture(std::move(picture), step.output, &table);
    }
  }
  if (&table == find_colormap(project_, request_.settled.draft) && !planned.plans.empty()) {
    view_.convert.metric = metric_ = under_rules(table, {}).options.part<ColormapOptions>()->metric;
    loaded_ = *planned.plans[0].palette;
    make_shades_ = planned.plans[0].step(0).shades;
    for (const Warning& warning : planned.warnings) warn(warning);
  }
  if (table.kind->name == "preview" && !planned.has_failed && !view_selection_) {
    const BoundJob job = under_rules(table, {});
    view_ = *job.options.part<PreviewOptions>();
    view_selection_ = combine(job.options, planner_->context(position)).selection;
  }
}

void RenderedDraft::add_picture(PlannedPicture planned, Path output, const ProjectTable* table) {
  const Input& input = planned.input;
  std::string name = name_of_picture(input);
  const bool is_composed = table != nullptr && table->kind->name == "compose";
  if (continues_animation(input) && !clips_.empty()) {
    name = clips_.back().name;
  } else if (const auto [actor, direction] = sequence_of(name); !is_composed) {
    name = name.starts_with(fmt::format("{}_d{}", actor, direction)) || direction != 0
               ? fmt::format("{}_d{}", actor, direction)
               : actor;
  }
  const auto [known, is_new] = clip_named_.try_emplace({table, name}, clips_.size());
  if (is_new) clips_.push_back({name});
  clips_[known->second].frames.push_back(frames_.size());
  Frame& frame = frames_.emplace_back();
  frame.planned = std::move(planned);
  frame.output = std::move(output);
  frame.table = table;
}

// Runs a table that feeds the colormap, and puts its outputs into `files_`. The outputs on disk are
// older than the draft, so the colormap must not be solved for them.
void RenderedDraft::make_in_memory(const PlannedTable& planned) {
  for (const Plan& plan : planned.plans) {
    std::vector<Product> products(plan.size);
    parallel_for(plan.size, [&](std::size_t i) {
      try {
        products[i] = plan.step(i).make();
      } catch (const Error& error) {
        note_error(error.what());
      }
    });
    for (Product& product : products) {
      for (OutputFile& file : product.files) files_.put(file.path, std::move(file.bytes));
    }
  }
}

// Gives each clip a name of its own: if an earlier clip has the name, the table's output is
// appended. Also finds `atlas_duplicates_`.
void RenderedDraft::name_clips() {
  std::set<std::string> names;
  std::set<Path> converted;
  for (const Frame& frame : frames_) {
    if (frame.table != nullptr && frame.table->kind->name != "atlas")
      converted.insert(frame.planned.input.path);
  }
  for (std::size_t i = 0; i < clips_.size(); ++i) {
    Clip& clip = clips_[i];
    const Frame& frame = frames_[clip.frames[0]];
    if (clip.frames.size() == 1) clip.name = name_of_picture(frame.planned.input);
    if (frame.table == nullptr) clip.name += " (tried)";
    if (frame.table != nullptr && names.contains(clip.name))
      clip.name += fmt::format(" ({})", output_of(*frame.table, project_));
    while (!names.insert(clip.name).second) clip.name += '+';
    if (frame.table != nullptr && frame.table->kind->name == "atlas" &&
        !converted.insert(frame.planned.input.path).second)
      atlas_duplicates_.insert(i);
  }
}

std::vector<std::size_t> RenderedDraft::rules_of(const Frame& frame) const {
  Input file = frame.planned.input;  // A rule matches a file's name, not its frames' names.
  if (file.part && !file.member) file.relative.replace_filename(file.path.filename());
  std::vector<std::size_t> rules;
  for (std::size_t i = 0; frame.table != nullptr && i < frame.table->rules.size(); ++i) {
    if (!file.fitting(frame.table->rules[i].globs).empty()) rules.push_back(i);
  }
  return rules;
}

PreparedFile RenderedDraft::colors_of(const Frame& frame) const {
  if (frame.table == nullptr) return load_colors(frame.planned.input, loaded_, {});
  Settings settings = frame.table->settings;
  for (const std::size_t rule : rules_of(frame))
    append(settings, frame.table->rules[rule].settings);
  const BoundJob job = frame.table->kind->bind();
  job.options.apply_provisionally(settings);
  return load_colors(frame.planned.input, loaded_, *job.options.part<ConvertOptions>());
}

const RenderedDraft::Source& RenderedDraft::source_of(std::size_t position) const {
  Frame& frame = frames_[position];
  const std::scoped_lock lock(frame.mutex);
  if (frame.source) return *frame.source;
  Source& source = frame.source.emplace();
  if (frame.table != nullptr && frame.table->kind->name == "compose") return source;
  try {
    const ReadingFrom reading(files_);
    {
      const PreparedFile file = colors_of(frame);
      source.colors = file.layers[0].colors();
      for (Rgba8& pixel : source.colors.pixels)
        pixel.a = file.layers[0].keying().is_hole(pixel) ? 0 : 255;
    }
    if (!materials_in_file(frame.planned.input.path).empty() || frame.table == nullptr) {
      if (const auto passes = load_picture(frame.planned.input).picture.passes)
        source.figure = reduce_passes(*passes, source.colors.size(), 128);
    }
  } catch (const Error& error) {
    note_error(error.what());
  }
  return source;
}

void RenderedDraft::note_files(std::span<const Path> files) {
  if (request_.is_quick) return;
  for (const Path& file : files)
    stamp_ +=
        fmt::format("{} {}\n", file.string(), file_status(file).value_or(FileStatus{}).changed_ns);
}

// A warning that many files share is kept for only one of them.
void RenderedDraft::warn(const Warning& warning) const {
  const std::string text = naming_settings(warning.text, project_.tables[0].job.options);
  const std::scoped_lock lock(mutex_);
  if (warnings_.size() < kMostMessages)
    warnings_.try_emplace(text, Warning{warning.kind, text, warning.file}.line());
}

void RenderedDraft::note_error(const std::string& line) const {
  const std::scoped_lock lock(mutex_);
  if (errors_.size() < kMostMessages) errors_.insert(line);
}

IndexedImage RenderedDraft::bake(const Frame& frame) const try {
  const ReadingFrom reading(files_);
  Warnings warnings;
  IndexedImage image = frame.planned.bake(warnings);
  // The page reports a missing key once, with a button that adds a key, so drop the warning.
  if (!palette().transparent && has_holes(image)) {
    std::erase_if(warnings, [](const Warning& warning) {
      return warning.text.find("transparent index") != std::string::npos;
    });
    const std::scoped_lock lock(mutex_);
    lacks_key_ = true;
  }
  for (const Warning& warning : warnings) warn(warning);
  return image;
} catch (const Error& error) {
  note_error(error.what());
  return {};
}

const IndexedImage& RenderedDraft::image_of(std::size_t position) const {
  Frame& frame = frames_[position];
  const std::scoped_lock lock(frame.mutex);
  if (!frame.image) frame.image = bake(frame);
  return *frame.image;
}

std::vector<const IndexedImage*> RenderedDraft::frames_of(const Clip& clip) const {
  std::vector<const IndexedImage*> images(clip.frames.size());
  parallel_for(images.size(),
               [&](std::size_t i) { images[i] = &image_of(clip.frames[i - i % stride_]); });
  return images;
}

}  // namespace palkiln
