#include "palkiln/options/toml_values.h"

#include <array>

#include "palkiln/base/text.h"
#include "palkiln/values.h"

namespace palkiln {

Setting setting_of(const Option& option, const TomlValue& value) {
  Setting setting{option.name, {}, fmt::format("line {}: {}", value.line, excerpt(value.key))};
  for (const TomlValue& item : option.repeats ? one_or_many(value) : std::span(&value, 1))
    setting.values.push_back(spell_value(option, item));
  return setting;
}

void reject_key(const TomlValue& value, std::string_view where, const OptionList& options,
                std::string_view others, std::string_view hint) {
  std::vector<std::string> known;
  for (const Option& option : options) known.push_back(option.name);
  for (const std::string_view key : split(others, " ")) known.emplace_back(key);
  throw Error("line {}: there is no key \"{}\" {}{}{}", value.line, excerpt(value.key), where,
              suggestion_for(value.key, known), hint);
}

std::string spell_value(const Option& option, const TomlValue& value) {
  using Type = TomlValue::Type;
  const bool is_number = value.type == Type::kInteger || value.type == Type::kNumber;
  switch (option.kind) {
    case Option::Kind::kFlag: expect_type(value, Type::kBoolean); break;
    case Option::Kind::kInteger: expect_type(value, Type::kInteger); break;
    case Option::Kind::kNumber: expect_type(value, Type::kNumber, is_number); break;
    case Option::Kind::kText:
      if (value.type == Type::kArray) {  // As in origin = [64, 116].
        std::vector<std::string> parts;
        for (const TomlValue& item : value.items) parts.push_back(spell_value(option, item));
        return join(parts, ",");
      }
      if (value.type == Type::kBoolean && std::ranges::count(option.choices, value.text) != 0)
        break;
      // A colour may be written as a TOML integer, as 102030 or 0xff00ff. Its digits are then the
      // colour's hex digits.
      if (option.value_name == color_syntax().value_name) {
        expect_type(value, Type::kString, value.type == Type::kInteger);
        if (value.is_hex) return fmt::format("{:06x}", to_int(value.text).value_or(-1));
      }
      expect_type(value, Type::kString, is_number);
      break;
    default: expect_type(value, Type::kString);
  }
  return value.text;
}

}  // namespace palkiln
