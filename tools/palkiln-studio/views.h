#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "look.h"
#include "palkiln/preview/map_stream.h"

namespace palkiln {

/// Draws what the page's stage shows. Thread-safe.
class Views {
 public:
  /// The answer is four bytes that give the length of a JSON header, least first; that header; and
  /// for each of the `sides` three planes: the entry that a pixel has, the entry that shows it in
  /// the light, and 1 unless it is a hole. Throws Error.
  Bytes draw(const Json& request, std::span<const std::shared_ptr<const Look>> sides);

 private:
  std::mutex mutex_;
  std::unique_ptr<MapStream> map_;
  std::pair<int, double> map_options_;  // Its seed and view distance.
};

}  // namespace palkiln
