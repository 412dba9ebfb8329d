#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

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

}  // namespace palkiln
