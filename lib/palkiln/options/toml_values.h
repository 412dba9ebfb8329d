#pragma once

// Options, as a TOML file gives them. Errors give the line.

#include <span>

#include "palkiln/formats/toml.h"
#include "palkiln/options/options.h"

namespace palkiln {

/// The setting that one key of a TOML table makes for `option`.
Setting setting_of(const Option& option, const TomlValue& value);

/// Throws the Error for an unknown key. It suggests a key from `options` or from `others`, a list
/// separated by spaces. `where` is a phrase such as "in a layer". `hint` ends the message.
[[noreturn]] void reject_key(const TomlValue& value, std::string_view where,
                             const OptionList& options, std::string_view others = {},
                             std::string_view hint = {});

/// A value as the command line would spell it.
std::string spell_value(const Option& option, const TomlValue& value);

}  // namespace palkiln
