// What a RenderedDraft tells the page: its clips, each ramp's use, and what the art lacks.

#include <numeric>

#include "palkiln/analysis/coverage.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "rendered_draft.h"
#include "setting_edits.h"

namespace palkiln {

Json RenderedDraft::describe() const {
  Json::Array clips;
  for (const Clip& clip : clips_) {
    const Frame& frame = frames_[clip.frames[0]];
    const Input& input = frame.planned.input;
    Json::Object facts = {
        {"name", clip.name},
        {"frames", clip.frames.size()},
        {"file", input.member ? input.member->relative : input.path.generic_string()}};
    if (frame.table != nullptr)
      append(facts, {{"table", id_of(*frame.table, project_)},
                     {"output", output_of(*frame.table, project_)},
                     {"rules", Json::array_of(rules_of(frame))},
                     {"settings", describe_picture_settings(*frame.table, rules_of(frame))}});
    clips.emplace_back(std::move(facts));
  }
  const std::scoped_lock lock(mutex_);
  Json::Array warnings;
  for (const auto& [text, line] : warnings_) warnings.emplace_back(line);
  return Json::Object{{"clips", std::move(clips)},        {"lacks_key", lacks_key_},
                      {"shades", scene_.shades.count()},  {"camera", Json::array_of(view_.camera)},
                      {"distance", view_.view_distance},  {"warnings", warnings},
                      {"errors", Json::array_of(errors_)}};
}

Json RenderedDraft::survey(Usage& usage) const {
  const ReadingFrom reading(files_);
  Coverage coverage(palette(), metric_);
  std::mutex mutex;
  std::array<std::uint64_t, kPaletteSize> pixels{};
  std::vector<std::pair<const Clip*, std::size_t>> all;
  for (std::size_t i = 0; i < clips_.size(); ++i) {
    for (const std::size_t frame :
         atlas_duplicates_.contains(i) ? std::vector<std::size_t>() : clips_[i].frames)
      all.emplace_back(&clips_[i], frame);
  }
  constexpr std::size_t kMostSurveyed = 256;
  const std::vector<std::size_t> chosen = even_sample(all.size(), kMostSurveyed);
  parallel_for(chosen.size(), [&](std::size_t i) {
    const auto [clip, position] = all[chosen[i]];
    const Frame& frame = frames_[position];
    const IndexedImage& image = image_of(position);
    if (image.empty()) return;
    if (frame.table == nullptr || frame.table->kind->name != "compose") try {
        const PreparedFile file = colors_of(frame);
        coverage.add(clip->name, file.layers[0].colors(), file.layers[0].keying());
      } catch (const Error& error) {
        note_error(error.what());
      }
    const std::scoped_lock lock(mutex);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) pixels[image.at(x, y)] += image.is_hole(x, y) ? 0 : 1;
    }
  });

  Json::Array lacks;
  for (const Lack& lack : coverage.lacks()) {
    Json::Array stops;
    for (const Srgb8 stop : lack.stops) stops.emplace_back(to_hex(stop));
    lacks.emplace_back(Json::Object{{"color", to_hex(lack.color)},
                                    {"gets", to_hex(palette()[lack.index])},
                                    {"de2000", lack.de2000},
                                    {"stops", stops},
                                    {"clips", Json::array_of(lack.pictures)}});
  }
  Json::Object counts;
  for (const auto& [id, ramp] : draft().layout.ramps) {
    usage[id] =
        std::accumulate(&pixels[ramp.first], &pixels[ramp.first] + ramp.length, std::uint64_t{0});
    counts.emplace_back(id, usage[id]);
  }
  return Json::Object{{"usage", counts}, {"lacks", lacks}};
}

}  // namespace palkiln
