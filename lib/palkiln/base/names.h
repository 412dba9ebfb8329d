#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace palkiln {

/// A row of the table that spells an enumeration for users. A value's first row is its own name,
/// and later rows are other spellings.
template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

template <class Value, std::size_t kCount>
constexpr std::string_view name_of(Value value, const std::array<Named<Value>, kCount>& names) {
  for (const Named<Value>& row : names) {
    if (row.value == value) return row.name;
  }
  return {};
}

}  // namespace palkiln
