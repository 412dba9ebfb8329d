#pragma once

#include <string>
#include <string_view>

#include "palkiln/values.h"

namespace palkiln {

/// An Error as a value, for work that goes on after it.
struct Failure {
  std::string text;
  std::string file;  ///< Empty if it is about no one file.

  /// "FILE: text", as it is printed.
  std::string line() const { return file.empty() ? text : file + ": " + text; }
  bool operator==(const Failure&) const = default;
};

/// An Error or UsageError that keeps where it happened apart from its cause.
template <class Base>
struct PlacedError : Base, Failure {
  PlacedError(std::string_view where, std::string_view cause)
      : Base("{}: {}", where, cause), Failure{std::string(cause), std::string(where)} {}
};

inline Failure failure_of(const Error& error) {
  const auto* placed = dynamic_cast<const Failure*>(&error);
  return placed != nullptr ? *placed : Failure{error.what()};
}

/// Returns `work()`. An Error from it leaves with `where`, such as a path, before its message.
template <class Work>
auto in_context(std::string_view where, Work&& work) {
  try {
    return work();
  } catch (const UsageError& error) {
    throw PlacedError<UsageError>(where, error.what());
  } catch (const Error& error) {
    throw PlacedError<Error>(where, error.what());
  }
}

}  // namespace palkiln
