#pragma once

#include <string_view>

#include "palkiln/base/error.h"

namespace palkiln {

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
