#pragma once

#include <functional>
#include <string>

#include "shared_studio.h"

namespace palkiln {

/// Serves the page and its requests on 127.0.0.1, until the process ends. `on_ready` hears the
/// address. Throws Error if the port is taken.
void serve(SharedStudio& studio, int port, const std::function<void(const std::string&)>& on_ready);

}  // namespace palkiln
