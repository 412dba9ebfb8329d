#include "window.h"

#include <algorithm>
#include <utility>

#include "palkiln/platform/process.h"
#include "palkiln/values.h"

namespace palkiln {

Window::Window(Size picture) {
  // With no display, SDL falls back on a driver that shows nothing.
  const bool has_video = SDL_Init(SDL_INIT_VIDEO) == 0;
  const std::string_view driver = has_video ? SDL_GetCurrentVideoDriver() : "";
  if (!has_video ||
      ((driver == "offscreen" || driver == "dummy") && !environment_variable("SDL_VIDEODRIVER"))) {
    throw Error(
        "there is no display to open a window on; `palkiln preview` writes the same view to a "
        "file");
  }
  const int zoom = std::max(1, 960 / picture.width);
  SDL_Window* window =
      SDL_CreateWindow("palkiln-view", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                       zoom * picture.width, zoom * picture.height, SDL_WINDOW_RESIZABLE);
  if (window != nullptr) renderer_ = SDL_CreateRenderer(window, -1, 0);
  if (renderer_ == nullptr)
    throw Error("cannot open a window: {}; `palkiln preview` needs none", SDL_GetError());
}

void Window::show(const RgbaImage& picture) {
  if (std::exchange(size_, picture.size()) != picture.size()) {
    if (texture_ != nullptr) SDL_DestroyTexture(texture_);
    texture_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                 size_.width, size_.height);
    SDL_RenderSetLogicalSize(renderer_, size_.width, size_.height);
  }
  // Whole multiples keep pixels even, but at 1x they would leave most of the window empty.
  Size window;
  SDL_GetRendererOutputSize(renderer_, &window.width, &window.height);
  const bool has_room = window.width >= 2 * size_.width && window.height >= 2 * size_.height;
  SDL_RenderSetIntegerScale(renderer_, has_room ? SDL_TRUE : SDL_FALSE);
  SDL_UpdateTexture(texture_, nullptr, picture.pixels.data(), 4 * picture.width);
  SDL_RenderClear(renderer_);
  SDL_RenderCopy(renderer_, texture_, nullptr, nullptr);
  SDL_RenderPresent(renderer_);
}

}  // namespace palkiln
