#pragma once

#include "palkiln/compose/chunks.h"

namespace palkiln {

/// A sprite's chunks on their way from where they stood to a heap on the floor.
class Shattering {
 public:
  /// Places are counted from the sprite's corner. `floor` is the first row that is below the
  /// ground.
  Shattering(std::vector<Chunk> chunks, const Shatter& settings, int floor, int frames, Dice dice);

  /// What the chunks cover in any frame.
  Rect bounds() const { return bounds_; }

  /// Draws a frame onto `target`, on which the sprite's corner lies at `corner`.
  void draw(int frame, Surface& target, Point corner) const;

 private:
  // Where the middle of a chunk is, and the cosine and sine of its rotation.
  struct Pose {
    double x = 0, y = 0, cos = 1, sin = 0;
  };

  struct Piece {
    Surface texels;
    double middle_x = 0, middle_y = 0;  // In `texels`.
    std::vector<Pose> poses;            // For each frame.
    std::vector<Rect> areas;
  };

  std::vector<Piece> pieces_;  // From back to front.
  Rect bounds_;
};

}  // namespace palkiln
