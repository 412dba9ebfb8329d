#pragma once

namespace palkiln {

/// Has `parallel_for` work on this many threads, in the whole process; 0 means one a core.
void set_thread_count(int count);

}  // namespace palkiln
