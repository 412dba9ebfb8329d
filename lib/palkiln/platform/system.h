// What libuv lacks, for the sources of this folder alone. posix/ and windows/ each define it.
#pragma once

#include <string>
#include <vector>

#include "palkiln/base/path.h"

namespace palkiln {

/// The path of the shared library that this code is part of. It may be empty if the code is part of
/// the program itself.
Path own_library();

/// Loads a shared library from this program's own run path, if it is there. The system searches the
/// run path of the code that calls it, and libuv's run path does not lead to our module.
void load_from_run_path(const Path& file);

/// Turns this process into another program. Returns only if that cannot be done, as on Windows.
void replace_process(char* const* words);

/// The command that opens an address in the user's browser, without the address.
std::vector<std::string> browser_command();

/// Waits until no other process has this open file locked. Does nothing where there are no locks.
void lock_descriptor(int descriptor);

/// Has the file system set aside room for a file that is about to be written, where that pays.
void reserve_room(int descriptor, std::size_t size);

}  // namespace palkiln
