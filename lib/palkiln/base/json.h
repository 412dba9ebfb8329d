#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace palkiln {

/// A JSON value whose objects keep their order. It hides the JSON library, whose header would add
/// seconds to compiling every file that reports a figure.
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;
  using Value =
      std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, Array, Object>;

  Json();
  Json(bool value);
  Json(double value);
  Json(const char* text);
  Json(std::string_view text);
  Json(std::string text);
  Json(Array items);
  Json(Object members);
  template <std::integral Integer>
  Json(Integer value) : value_(static_cast<std::int64_t>(value)) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  template <class Range>
  static Json array_of(const Range& items) {
    return Array(std::begin(items), std::end(items));
  }

  /// `value` to so many decimal places.
  static Json rounded(double value, int places);

  /// Throws an Error that gives the line.
  static Json parse(std::string_view text);

  /// On one line, unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
  std::string dump(int indent = -1) const;

  const Value& value() const { return value_; }
  bool is_null() const { return value_.index() == 0; }

  // Each of these throws Error if the value is of another kind.
  bool boolean() const;
  int integer() const;
  double number() const;
  const std::string& text() const;
  const Array& array() const;
  const Object& object() const;

  /// A member of an object: null if there is none.
  const Json& operator[](std::string_view key) const;

 private:
  Value value_;
};

/// `text` as JSON holds it: with U+FFFD for each byte that is not valid UTF-8.
std::string as_valid_utf8(std::string_view text);

}  // namespace palkiln
