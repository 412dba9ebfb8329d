#include "palkiln/formats/oiio/module/layers.h"

#include <algorithm>
#include <functional>
#include <map>

#include "palkiln/base/text.h"
#include "palkiln/values.h"

namespace palkiln {

std::vector<FileLayer> layers_by_name(int part, std::string_view part_name,
                                      const std::vector<std::string>& channels) {
  std::map<std::string, std::map<std::string, int>> groups;
  for (int i = 0; i < std::ssize(channels); ++i) {
    const std::size_t dot = channels[i].rfind('.');
    groups[dot == std::string::npos ? "" : channels[i].substr(0, dot)]
          [to_upper(channels[i].substr(dot + 1))] = i;
  }

  std::vector<FileLayer> layers;
  for (auto& [prefix, group] : groups) {
    FileLayer layer{.name = prefix.empty() ? std::string(part_name) : prefix, .part = part};
    const int alpha = group.contains("A") ? group["A"] : -1;
    if (group.contains("R") && group.contains("G") && group.contains("B")) {
      layer.channels = {group["R"], group["G"], group["B"], alpha};
    } else if (group.contains("Y") && !group.contains("X") && !group.contains("RY")) {
      layer.channels = {group["Y"], group["Y"], group["Y"], alpha};
    } else {
      continue;  // Depth, normals and the like.
    }
    layers.push_back(layer);
  }
  return layers;
}

FileLayer layer_by_position(int part, int channel_count) {
  if (channel_count <= 2) return {"", part, {0, 0, 0, channel_count == 2 ? 1 : -1}};
  return {"", part, {0, 1, 2, channel_count >= 4 ? 3 : -1}};
}

FileLayer choose_layer(const std::vector<FileLayer>& layers, std::string_view wanted) {
  if (layers.empty()) throw Error("it has no channels named R, G and B, or Y");

  using Test = std::function<bool(const std::string&)>;
  const std::vector<Test> defaults = {
      [](const std::string& name) { return name.empty(); },
      [](const std::string& name) { return name == "Composite.Combined"; },
      [](const std::string& name) { return name.ends_with("Combined"); },
      [](const std::string&) { return true; }};
  const std::vector<Test> requests = {
      [&](const std::string& name) { return name == wanted; },
      [&](const std::string& name) { return name == std::string(wanted) + ".Combined"; },
      [&](const std::string& name) { return name.ends_with("." + std::string(wanted)); }};
  for (const Test& test : wanted.empty() ? defaults : requests) {
    if (std::ranges::count_if(layers, test, &FileLayer::name) == 1)
      return *std::ranges::find_if(layers, test, &FileLayer::name);
  }
  if (const auto number = to_int(wanted); number && *number >= 0 && *number < std::ssize(layers))
    return layers[*number];

  std::vector<std::string> names;
  names.reserve(layers.size());
  for (const FileLayer& layer : layers)
    names.push_back(layer.name.empty() ? std::to_string(names.size()) : layer.name);
  if (wanted.empty())
    throw Error("it has several layers; choose {} with {}", join_choices(names), Flag("--layer"));
  throw Error("it has no layer \"{}\"; {} can be {}", wanted, Flag("--layer"), join_choices(names));
}

}  // namespace palkiln
