#include "command.h"

namespace palkiln {

Command program_command() {
  Command command{.name = "palkiln",
                  .summary = "Bakes true-colour art into what a 256-colour engine loads",
                  .examples = {"palkiln convert renders -p desert -o out/sprites",
                               "palkiln colormap -p desert -o out/colormap.bin",
                               "palkiln compare renders -p desert -o out/compare.png"}};
  for (const auto make :
       {convert_command, colormap_command, compare_command, inspect_command, palette_command,
        compose_command, atlas_command, blend_command, swap_command, wad_command, preview_command,
        init_command, build_command}) {
    command.subcommands.push_back(make());
  }
  return command;
}

}  // namespace palkiln
