#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace palkiln {

/// False in a browser.
bool can_start_programs();

/// Runs a program, which is looked for on the PATH, and returns its exit status. `on_line` hears
/// what it prints on either stream. Throws Error if it cannot be started.
int run_child_process(std::span<const std::string> command,
                      const std::function<void(std::string_view)>& on_line);

/// What a program writes to its standard output. Nothing if it fails, or cannot be started.
std::optional<std::string> output_of(std::span<const std::string> command);

/// Runs the program `name`, from palkiln's own folder, in place of this process. Where the system
/// cannot replace a process, waits for the program and returns its exit status. Throws Error if it
/// cannot be started.
int hand_over(const std::string& name, std::vector<std::string> arguments);

/// Does not wait for the browser. Throws Error if there is no way to open one.
void open_in_browser(const std::string& address);

}  // namespace palkiln
