#pragma once

#include <SDL.h>

#include "palkiln/image/image.h"

namespace palkiln {

/// A window that shows a picture at the largest whole multiple that fits.
class Window {
 public:
  /// Throws Error if there is no display.
  explicit Window(Size picture);
  Window(const Window&) = delete;
  ~Window() { SDL_Quit(); }

  void show(const RgbaImage& picture);

 private:
  SDL_Renderer* renderer_ = nullptr;
  SDL_Texture* texture_ = nullptr;
  Size size_;
};

}  // namespace palkiln
