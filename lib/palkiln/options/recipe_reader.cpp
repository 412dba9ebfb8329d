#include "palkiln/options/recipe_reader.h"

#include <algorithm>
#include <set>

#include "palkiln/base/error.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/options/recipe_keys.h"
#include "palkiln/options/toml_values.h"

namespace palkiln {
namespace {

class RecipeReader {
 public:
  explicit RecipeReader(WarningList& warnings) : warnings_(warnings) {}

  Recipe read(const TomlValue& file, const NamedRanges& given) {
    Recipe recipe;
    const OptionList keys = keys_of(recipe);
    ranges_ = given;
    for (const TomlValue& value : file.items) {
      if (value.key == "version" && value.text != "1")
        throw Error("line {}: this palkiln reads recipes of version 1, and this is version {}",
                    value.line, excerpt(value.text));
      if (value.key == "ranges") read_ranges(value, given);
    }
    for (const TomlValue& value : file.items) {
      if (value.key == "layer") {
        for (const TomlValue& table : one_or_many(value)) add_layer(recipe, table);
      } else if (value.key == "variants" && value.type == Type::kArray) {
        name_variants(recipe, value);
      } else if (value.key != "version" && value.key != "ranges") {
        set(keys, value, "at the top of a recipe", "layer ranges version");
      }
    }
    if (recipe.size.area() == 0)
      throw Error("line 1: a recipe starts with its size, as size = [64, 64]");
    if (recipe.layers.empty()) throw Error("line 1: a recipe needs at least one [[layer]]");
    return recipe;
  }

 private:
  using Type = TomlValue::Type;

  template <class Work>
  static void at_line(const TomlValue& value, Work work) {
    try {
      work();
    } catch (const UsageError& error) {
      throw Error("line {}: {}: {}", value.line, excerpt(value.key), error.what());
    }
  }

  static void set(const OptionList& keys, const TomlValue& value, std::string_view where,
                  std::string_view others) {
    Option* option = keys.find(value.key);
    if (option == nullptr) {
      std::vector<std::string> known;
      for (const Option& key : keys) known.push_back(key.name);
      for (const std::string_view key : split(others, " ")) known.emplace_back(key);
      throw Error("line {}: there is no key \"{}\" {}; the nearest is \"{}\"", value.line,
                  excerpt(value.key), where, nearest_word(value.key, known));
    }
    for (const TomlValue& item : option->repeats ? one_or_many(value) : std::span(&value, 1)) {
      const bool is_choice =
          item.type == Type::kBoolean && !option->choices.empty();  // As wrap = false.
      at_line(item, [&] { option->set(is_choice ? item.text : spell_value(*option, item)); });
    }
  }

  void read_ranges(const TomlValue& table, const NamedRanges& given) {
    expect_type(table, Type::kTable);
    for (const TomlValue& range : table.items) {
      if (std::ranges::count(given, range.key, &NamedRange::name) != 0) continue;
      at_line(range, [&] {
        ranges_.push_back(parse_named_range(range.key + '=' + spell_value({}, range), ranges_));
      });
    }
  }

  static void name_variants(Recipe& recipe, const TomlValue& names) {
    if (names.items.empty() || std::ssize(names.items) > kMaxVariants)
      throw Error("line {}: variants: found {} names; expected 1 to {}", names.line,
                  names.items.size(), kMaxVariants);
    std::set<std::string> seen;
    for (const TomlValue& name : names.items) {
      expect_type(name, Type::kString);
      if (name.text.empty() || name.text != printable(name.text) ||
          name.text.find_first_of("/\\:*?\"<>|") != std::string::npos)
        throw Error("line {}: variants: \"{}\" cannot be part of a file's name", name.line,
                    excerpt(name.text));
      if (!seen.insert(to_lower(name.text)).second)
        throw Error("line {}: variants: \"{}\" is there twice", name.line, excerpt(name.text));
      recipe.variant_names.push_back(name.text);
    }
    recipe.variants = static_cast<int>(names.items.size());
  }

  void add_layer(Recipe& recipe, const TomlValue& table) {
    expect_type(table, Type::kTable);
    if (std::ssize(recipe.layers) == kMaxRecipeLayers)
      throw Error(
          "line {}: a recipe has at most {} layers; move some into another, and include that",
          table.line, kMaxRecipeLayers);
    RecipeLayer& layer = recipe.layers.emplace_back();
    const OptionList keys = keys_of(layer, ranges_);
    for (const TomlValue& value : table.items) {
      if (value.key != "mask") {
        set(keys, value, "in a layer", "mask");
        continue;
      }
      for (const TomlValue& mask : one_or_many(value)) layer.masks.push_back(read_mask(mask));
    }
    finish(layer.pattern, keys, table);
  }

  Mask read_mask(const TomlValue& value) {
    TomlValue table = value;
    if (value.type == Type::kString) {  // Short for a table of one key.
      table.items = {value};
      table.items[0].key = has_word("crevices ridges", value.text) ? "relief" : "picture";
    } else {
      expect_type(value, Type::kTable);
    }
    Mask mask;
    const OptionList keys = keys_of(mask);
    for (const TomlValue& item : table.items) set(keys, item, "in a mask", "");
    finish(mask.pattern, keys, table);
    return mask;
  }

  void finish(Pattern& pattern, const OptionList& keys, const TomlValue& table) {
    std::vector<std::string> kinds;
    for (const TomlValue& value : table.items) {
      if (has_word("picture recipe color gradient noise relief", value.key) &&
          !one_or_many(value).empty()) {
        kinds.push_back(value.key);
        pattern.line = value.line;
      }
      const Option* option = keys.find(value.key);
      if (const std::string why = option != nullptr ? keys.why_idle(*option) : ""; !why.empty())
        warnings_.push_back({Warning::Kind::kAdvice, fmt::format("line {}: {} does nothing {}",
                                                                 value.line, value.key, why)});
    }
    if (kinds.size() != 1) {
      throw Error(
          "line {}: a {} shows one picture, recipe, color, gradient, noise or relief, and this has "
          "{}",
          table.line, table.key, kinds.empty() ? "none" : join(kinds, " and "));
    }
    if (pattern.gradient.size() == 1)
      throw Error("line {}: a gradient needs two colours or more, as [\"ffffff\", \"404040\"]",
                  pattern.line);
    if (pattern.size && !pattern.color && pattern.gradient.empty())
      throw Error(
          "line {}: only a color or a gradient takes a size; a part has its own, and noise a scale",
          pattern.line);
  }

  NamedRanges ranges_;
  WarningList& warnings_;
};

}  // namespace

Recipe read_recipe(ByteView bytes, const NamedRanges& ranges, WarningList& warnings) {
  return RecipeReader(warnings).read(decode_toml(bytes), ranges);
}

}  // namespace palkiln
