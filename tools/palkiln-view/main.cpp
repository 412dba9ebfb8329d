#include <algorithm>
#include <chrono>
#include <memory>
#include <thread>
#include <utility>

#include "../palkiln/command_line.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/terminal.h"
#include "palkiln/project/project.h"
#include "viewer.h"
#include "window.h"

namespace palkiln {
namespace {

// Returns false when it is time to go.
bool handle(const SDL_Event& event, Viewer& viewer, double& turn) {
  const bool has_mouse = SDL_GetRelativeMouseMode() == SDL_TRUE;
  if (event.type == SDL_MOUSEBUTTONDOWN) SDL_SetRelativeMouseMode(SDL_TRUE);
  if (event.type == SDL_MOUSEMOTION && has_mouse) turn += 0.15 * event.motion.xrel;
  if (event.type != SDL_KEYDOWN) return event.type != SDL_QUIT;
  const SDL_Keycode key = event.key.keysym.sym;
  if (key == SDLK_ESCAPE) {
    SDL_SetRelativeMouseMode(SDL_FALSE);
    return has_mouse;
  }
  // The digits go by their place, as some layouts need Shift for them.
  const int digit = event.key.keysym.scancode - SDL_SCANCODE_1;
  const std::string line = viewer.press(static_cast<char>(digit >= 0 && digit < 9 ? '1' + digit
                                                          : key < 128             ? key
                                                                                  : 0));
  if (!line.empty()) write_file_atomically("-", as_bytes(line + '\n'));
  return true;
}

int show(ViewSettings settings) {
  using Clock = std::chrono::steady_clock;
  using namespace std::chrono_literals;
  Viewer viewer(std::move(settings));
  Window window(viewer.resolution());
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  std::string reported;
  for (auto last = Clock::now(), last_look = last;;) {
    const auto now = Clock::now();
    const double seconds =
        std::min(std::chrono::duration<double>(now - std::exchange(last, now)).count(), 0.05);
    double turn = 120 * seconds * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (!handle(event, viewer, turn)) return kDone;
    }
    if (now - last_look > 150ms) {
      last_look = now;
      viewer.follow_files();
    }
    const double speed = keys[SDL_SCANCODE_LSHIFT] != 0 ? Viewer::kTopSpeed : 3;
    viewer.move(Vector2{1.0 * (keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S]),
                        1.0 * (keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A])} *
                    speed,
                turn, seconds);
    window.show(viewer.draw());
    if (std::exchange(reported, viewer.trouble()) != viewer.trouble() && !viewer.trouble().empty())
      print_text(stderr, printable(viewer.trouble()) + '\n');
    std::this_thread::sleep_until(now + 16ms);
  }
}

Action bind_viewer() {
  struct Arguments {
    Path project;
    PreviewOptions typed;
  };
  const auto arguments = std::make_shared<Arguments>();
  OptionList options;
  options.input("project", arguments->project, "A project to take the options from").is_positional =
      true;
  add_preview_options(options, arguments->typed);
  return {options, [arguments, options](Console& /*console*/) {
            const bool means_here = arguments->project.empty() &&
                                    !options.of(arguments->typed.palette.palette).is_given &&
                                    file_status(kProjectFileName);
            return show({means_here ? kProjectFileName : project_file_at(arguments->project),
                         options.settings()});
          }};
}

Command program() {
  return {"palkiln-view",
          "Walks through a palette and its pictures, and follows your edits",
          {"palkiln-view -p desert --sprites renders/walk", "palkiln-view palkiln.toml"},
          bind_viewer};
}

}  // namespace
}  // namespace palkiln

int main(int argc, char** argv) { return palkiln::run_program(palkiln::program(), argc, argv); }
