// Options, as a TOML file gives them. Errors give the line.
#pragma once

#include <span>
#include <string>

#include "palkiln/formats/toml.h"
#include "palkiln/options/options.h"

namespace palkiln {

/// A value as the command line would spell it.
std::string spell_value(const Option& option, const TomlValue& value);

void expect_type(const TomlValue& value, TomlValue::Type expected, bool also_fits = false);

/// The items of an array, or else the value itself.
inline std::span<const TomlValue> one_or_many(const TomlValue& value) {
  return value.type == TomlValue::Type::kArray ? std::span(value.items) : std::span(&value, 1);
}

}  // namespace palkiln
