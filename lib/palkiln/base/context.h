#pragma once

#include <string>

#include "palkiln/values.h"

namespace palkiln {

/// An Error as a value, for work that goes on after it.
struct Failure {
  Message text;
  std::string file;  ///< Empty if the failure is not about one particular file.

  /// "FILE: text", as it is printed.
  Message line() const { return file.empty() ? text : Message::format("{}: {}", file, text); }
  bool operator==(const Failure&) const = default;
};

/// An Error or UsageError that keeps where it happened apart from its cause.
template <class Base>
struct PlacedError : Base, Failure {
  PlacedError(const Message& where, const Message& cause)
      : Base("{}: {}", where, cause), Failure{cause, where} {}
};

inline Failure failure_of(const Error& error) {
  const auto* placed = dynamic_cast<const Failure*>(&error);
  return placed != nullptr ? *placed : Failure{error.message()};
}

/// Returns `work()`. An Error from `work` is thrown again with `where`, such as a path, in front of
/// its message. `where` is a Message or any string.
template <class Where, class Work>
auto in_context(const Where& where, Work&& work) {
  try {
    return work();
  } catch (const UsageError& error) {
    throw PlacedError<UsageError>(where, error.message());
  } catch (const Error& error) {
    throw PlacedError<Error>(where, error.message());
  }
}

}  // namespace palkiln
