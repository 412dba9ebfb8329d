#include "palkiln/formats/oiio/module/webp_frame.h"

#include <cstring>
#include <memory>

#include <webp/demux.h>

#include "palkiln/values.h"

namespace palkiln {

RgbaImage read_webp_frame(ByteView bytes, int frame) {
  const WebPData data{bytes.data(), bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  bool is_sound = decoder && WebPAnimDecoderGetInfo(decoder.get(), &info) != 0;
  std::uint8_t* canvas = nullptr;
  for (int i = 0, time = 0; is_sound && i <= frame; ++i)
    is_sound = WebPAnimDecoderGetNext(decoder.get(), &canvas, &time) != 0;
  if (!is_sound || canvas == nullptr)
    throw Error("cannot read it as webp; it may be damaged or cut short");

  RgbaImage image(Size{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)});
  std::memcpy(static_cast<void*>(image.pixels.data()), canvas, image.pixels.size() * sizeof(Rgba8));
  return image;
}

}  // namespace palkiln
