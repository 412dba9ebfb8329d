#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace palkiln {

/// Runs a program, which is looked for on the PATH, and returns its exit status. `on_line` hears
/// what it prints on either stream. Throws Error if it cannot be started.
int run_child_process(std::span<const std::string> command,
                      const std::function<void(std::string_view)>& on_line);

}  // namespace palkiln
