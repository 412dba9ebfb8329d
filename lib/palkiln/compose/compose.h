#pragma once

#include <map>

#include "palkiln/compose/recipe.h"
#include "palkiln/compose/shatter.h"
#include "palkiln/image/picture.h"

namespace palkiln {

/// One picture of a recipe, lit, and ready to be matched to the palette.
struct Composed {
  Picture picture;
  RgbaImage glow_mask;  ///< Empty if no pixel has to be matched to the fullbrights.
};

/// One variant of a recipe, with what its frames share. Thread-safe. Errors name the recipe's line.
class RecipeVariant {
 public:
  /// The recipe must outlive this, and its parts and ramps must have been loaded.
  RecipeVariant(const Recipe& recipe, int number);

  /// The size of every frame. It is the recipe's size, unless the pieces of a shattered sprite fly
  /// further.
  Size size() const { return canvas_.size(); }

  /// A frame's layers, laid over each other and not yet lit.
  Surface stack_layers(int frame, Warnings& warnings) const;

  Composed compose(int frame, const Palette& palette) const;

 private:
  class Stack;

  double time_of(int frame) const;
  Recipe settings_at(int frame) const;

  const Recipe& recipe_;
  int number_;
  // The origin and the canvas are counted from the recipe's own top-left corner.
  std::optional<Point> origin_;
  Rect canvas_;
  std::map<std::size_t, Shattering> shatterings_;  // By layer.
};

}  // namespace palkiln
