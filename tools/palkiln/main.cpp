#include <algorithm>

#include "command_line.h"
#include "palkiln/base/error.h"
#include "palkiln/base/signals.h"
#include "palkiln/base/system.h"

namespace palkiln {
namespace {

Command program() {
  Command command{.name = "palkiln",
                  .summary = "Bakes true-colour art into what a 256-colour engine loads",
                  .examples = {"palkiln convert renders -p desert -o out/sprites",
                               "palkiln colormap -p desert -o out/colormap.bin",
                               "palkiln compare renders -p desert -o out/compare.png"}};
  for (const auto make :
       {convert_command, colormap_command, compare_command, inspect_command, palette_command,
        atlas_command, blend_command, wad_command, preview_command, init_command, build_command}) {
    command.subcommands.push_back(make());
  }
  return command;
}

}  // namespace
}  // namespace palkiln

int main(int argc, char** argv) {
  palkiln::install_signal_handlers();
  palkiln::reuse_freed_memory();
  return palkiln::run_program(palkiln::program(), argc, argv);
}
