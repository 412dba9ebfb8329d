// A browser's worker has one thread, and can start no program. This stands in for threads.cpp and
// child_process.cpp.

#include "palkiln/platform/child_process.h"
#include "palkiln/platform/threads.h"
#include "palkiln/values.h"

namespace palkiln {

void set_thread_count(int /*count*/) {}

bool can_start_programs() { return false; }

int run_child_process(std::span<const std::string> /*command*/,
                      const std::function<void(std::string_view)>& /*on_line*/) {
  throw Error("a browser cannot start programs");
}

std::optional<std::string> output_of(std::span<const std::string> /*command*/) {
  return std::nullopt;
}

}  // namespace palkiln
