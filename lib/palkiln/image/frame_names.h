// What the names of pictures say about their position in an animation.
#pragma once

#include <string>
#include <string_view>

namespace palkiln {

/// "walk" for "walk_0003", and for the other ways in which programs number files: "walk (3)", "walk
/// copy 3", "walk_03_delay-0.1s" and "03_walk". A scale suffix stays, so "walk_3@2x" gives
/// "walk@2x". Empty for a name without such a number.
std::string animation_of(std::string_view name);

/// The frames that loop together: one figure doing one thing, seen from one direction.
struct Sequence {
  std::string actor;
  int direction = 0;
};

/// "cat_walk_d3_0001" is direction 3 of "cat_walk", and so is Doom's "TROOA4" of "TROO".
/// `name` has no extension.
Sequence sequence_of(const std::string& name);

enum class Playback { kForward, kReverse, kPingPong, kReversePingPong };

/// How a frame is played, according to the file that it came from.
struct FrameTiming {
  int milliseconds = 0;  ///< 0 if that is not known.
  Playback playback = Playback::kForward;
  int plays = 0;           ///< How often its animation runs; 0 is for ever.
  bool is_tagged = false;  ///< Its animation has a name, and may be this frame alone.
};

}  // namespace palkiln
