#pragma once

#include <stdexcept>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace palkiln {

/// Bad input or failed work. The message says where, what was found and what to do.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Options that make no sense, whatever the files hold.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Returns `work()`. An Error from it leaves with `place`, such as a path, before its message.
template <class Work>
auto in_context(std::string_view place, Work&& work) {
  try {
    return work();
  } catch (const UsageError& error) {
    throw UsageError("{}: {}", place, error.what());
  } catch (const Error& error) {
    throw Error("{}: {}", place, error.what());
  }
}

}  // namespace palkiln
