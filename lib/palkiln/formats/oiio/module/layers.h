#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace palkiln {

/// One picture among those that a file holds.
struct FileLayer {
  std::string name;
  int part = 0;                   ///< OpenImageIO's subimage.
  std::array<int, 4> channels{};  ///< Red, green, blue and alpha, which is -1 if there is none.
};

/// The pictures in one part of an EXR. Its channels are sorted by name, so only names can tell:
/// "View.Combined.R" is the red of the layer "View.Combined".
std::vector<FileLayer> layers_by_name(int part, std::string_view part_name,
                                      const std::vector<std::string>& channels);

/// The picture in one part of any format but EXR. There the channels' order tells which is which,
/// and their names may mislead.
FileLayer layer_by_position(int part, int channel_count);

/// The layer named or numbered `wanted`. If that is empty: the finished render, where the names
/// show one. Otherwise an Error lists the names.
FileLayer choose_layer(const std::vector<FileLayer>& layers, std::string_view wanted);

}  // namespace palkiln
