#pragma once

#include "command.h"
#include "palkiln/options/palette_options.h"

namespace palkiln {

struct StudioOptions {
  std::vector<Path> inputs;  ///< An optional project, and then any pictures.
  bool stays_closed = false;
  int port = 0;
  PaletteOptions palette;
};

/// The command line that `palkiln studio` and `palkiln-studio` share. `run` gets the options, and
/// the list that has set them.
Command studio_command(std::string name,
                       const std::function<int(const StudioOptions&, const OptionList&)>& run);

/// Runs `palkiln-studio`, a program of its own so that palkiln never loads an HTTP library.
int start_studio(const StudioOptions& options, const OptionList& list);

}  // namespace palkiln
