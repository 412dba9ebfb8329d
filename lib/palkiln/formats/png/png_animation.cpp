// The frames of an animated PNG, as a viewer shows them.

#include <algorithm>
#include <memory>

#include "palkiln/formats/png/png.h"
#include "palkiln/image/collage.h"

namespace palkiln {
namespace {

class PngPlayer {
 public:
  PngPlayer(PngFile file, DecodeOptions options)
      : frames_(std::exchange(file.frames, {})),
        file_(std::move(file)),
        options_(std::move(options)) {
    options_.may_stream = false;
  }

  Picture frame(std::size_t number) {
    if (screen_.empty()) screen_ = Collage(file_.size);
    for (; drawn_ <= number; ++drawn_) draw(frames_[drawn_]);
    Collage upright = screen_;
    orient(upright, file_.orientation);
    const auto clear = std::ranges::find(table_, 0, &Rgba8::a);
    Picture picture = flatten(
        upright, table_,
        clear == table_.end() ? std::nullopt : std::optional<std::uint8_t>(clear - table_.begin()),
        file_.origin);
    if (auto* image = std::get_if<RgbaImage>(&picture.content))
      image->has_alpha = file_.has_alpha() || !std::ranges::all_of(image->pixels, &Rgba8::a);
    picture.warnings = file_.warnings;
    picture.space = file_.color_space;
    picture.is_srgb = picture.is_exposed = is_converted_;
    return picture;
  }

 private:
  void draw(const PngFrame& frame) {
    if (drawn_ > 0) paste(afterwards_, screen_, frames_[drawn_ - 1].area.corner());
    afterwards_ = frame.disposal == PngFrame::Disposal::kClear     ? Collage(frame.area.size())
                  : frame.disposal == PngFrame::Disposal::kRestore ? crop(screen_, frame.area)
                                                                   : Collage();
    if (frame.data.empty()) throw Error("the PNG is damaged: frame {} has no pixels", drawn_);

    PngFile part = file_;
    part.size = frame.area.size();
    part.data = frame.data;
    part.orientation = kUpright;
    const Picture picture = read_png_pixels(part, options_);
    if (picture.indexed() != nullptr) table_ = picture.indexed()->colors;
    is_converted_ = picture.is_srgb;
    const Collage inks = collage_of(picture);
    if (!frame.blends) return paste(inks, screen_, frame.area.corner());
    for (int y = 0; y < inks.height; ++y) {
      for (int x = 0; x < inks.width; ++x)
        screen_.at(frame.area.x + x, frame.area.y + y).cover_with(inks.at(x, y));
    }
  }

  std::vector<PngFrame> frames_;
  PngFile file_;
  DecodeOptions options_;
  std::vector<Rgba8> table_;
  Collage screen_;
  Collage afterwards_;  // What takes the place of the last frame before the next is drawn.
  std::size_t drawn_ = 0;
  bool is_converted_ = false;
};

}  // namespace

std::optional<Animation> open_animated_png(ByteView bytes, const DecodeOptions& options) {
  if (!is_animated_png(bytes)) return std::nullopt;
  PngFile file = parse_png(bytes, options);
  if (file.frames.empty()) return std::nullopt;
  const bool is_turned = file.orientation >= 5;
  Animation animation{is_turned ? Size{file.size.height, file.size.width} : file.size};
  for (const PngFrame& frame : file.frames) animation.milliseconds.push_back(frame.milliseconds);
  animation.frame =
      std::bind_front(&PngPlayer::frame, std::make_shared<PngPlayer>(std::move(file), options));
  return animation;
}

}  // namespace palkiln
