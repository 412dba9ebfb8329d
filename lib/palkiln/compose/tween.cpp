#include "palkiln/compose/tween.h"

#include <cmath>

namespace palkiln {
namespace {

// Moves fields toward those of another struct of the same kind.
struct Tweener {
  double share;

  void move(double& own, double end) const { own += (end - own) * share; }
  void move(int& own, int end) const { own += static_cast<int>(std::lround((end - own) * share)); }
  void move(Point& own, Point end) const { fields(own, end, &Point::x, &Point::y); }
  void move(Size& own, Size end) const { fields(own, end, &Size::width, &Size::height); }

  template <class Value>
  void move(std::optional<Value>& own, const std::optional<Value>& end) const {
    if (own && end) move(*own, *end);
  }

  template <class Value>
  void move(std::vector<Value>& own, const std::vector<Value>& end) const {
    for (std::size_t i = 0; i < own.size(); ++i) move(own[i], end[i]);
  }

  void move(Burst& own, const Burst& end) const {
    fields(own, end, &Burst::radius, &Burst::core, &Burst::heat, &Burst::roughness, &Burst::rays,
           &Burst::ray_length, &Burst::ring, &Burst::sparks);
  }

  void move(Pattern& own, const Pattern& end) const {
    fields(own, end, &Pattern::burst, &Pattern::scale, &Pattern::octaves, &Pattern::size,
           &Pattern::at, &Pattern::cell, &Pattern::count, &Pattern::gap, &Pattern::chance,
           &Pattern::vary, &Pattern::height, &Pattern::bevel);
  }

  void move(Mask& own, const Mask& end) const {
    fields(own, end, &Mask::pattern, &Mask::threshold, &Mask::softness);
  }

  void move(RecipeLayer& own, const RecipeLayer& end) const {
    fields(own, end, &RecipeLayer::pattern, &RecipeLayer::masks, &RecipeLayer::opacity,
           &RecipeLayer::darkest, &RecipeLayer::lightest);
  }

  void move(Lighting& own, const Lighting& end) const {
    fields(own, end, &Lighting::degrees, &Lighting::highlights, &Lighting::shadows,
           &Lighting::occlusion);
  }

  template <class Struct, class... Fields>
  void fields(Struct& own, const Struct& end, Fields Struct::*... members) const {
    (move(own.*members, end.*members), ...);
  }
};

}  // namespace

Recipe tween(Recipe recipe, double share) {
  if (recipe.ending) Tweener{share}.fields(recipe, *recipe.ending, &Recipe::light, &Recipe::layers);
  return recipe;
}

}  // namespace palkiln
