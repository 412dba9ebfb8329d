#include "palkiln/formats/pictures/gif.h"

#include <algorithm>
#include <memory>

#include <gif_lib.h>

#include "palkiln/image/collage.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

// Goes through a GIF's frames, one after another.
class GifReader {
 public:
  explicit GifReader(ByteView bytes) : rest_(bytes) {
    int code = 0;
    file_.reset(DGifOpen(this, supply, &code));
    if (!file_) fail(code);
  }
  GifReader(const GifReader&) = delete;

  Size screen() const { return {file_->SWidth, file_->SHeight}; }
  Rect area() const {
    return {file_->Image.Left, file_->Image.Top, file_->Image.Width, file_->Image.Height};
  }
  const GraphicsControlBlock& control() const { return control_; }

  // Moves to the next frame's header. Some programs leave out the byte that ends the file.
  bool next_frame() {
    control_ = {.TransparentColor = NO_TRANSPARENT_COLOR};
    for (GifRecordType type{}; !rest_.empty();) {
      check(DGifGetRecordType(file_.get(), &type));
      if (type == TERMINATE_RECORD_TYPE) break;
      if (type == IMAGE_DESC_RECORD_TYPE) return check(DGifGetImageHeader(file_.get())), true;
      int kind = 0;
      GifByteType* block = nullptr;
      check(DGifGetExtension(file_.get(), &kind, &block));
      if (kind == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
        check(DGifExtensionToGCB(block[0], block + 1, &control_));
      while (block != nullptr) check(DGifGetExtensionNext(file_.get(), &block));
    }
    return false;
  }

  std::vector<Rgba8> palette() const {
    const ColorMapObject* map =
        file_->Image.ColorMap != nullptr ? file_->Image.ColorMap : file_->SColorMap;
    if (map == nullptr) throw Error("a frame of the GIF has no colour table");
    std::vector<Rgba8> colors;
    for (const GifColorType color : std::span(map->Colors, map->ColorCount))
      colors.push_back({color.Red, color.Green, color.Blue, 255});
    return colors;
  }

  void skip_pixels() {
    int code_size = 0;
    GifByteType* block = nullptr;
    check(DGifGetCode(file_.get(), &code_size, &block));
    while (block != nullptr) check(DGifGetCodeNext(file_.get(), &block));
  }

  // Calls `use(y, indices)` for each row. An interlaced frame has its rows in four passes.
  template <class Use>
  void read_pixels(Use use) {
    if (area().size().area() == 0) return skip_pixels();
    Bytes row(area().width);
    const std::vector<Point> passes = file_->Image.Interlace
                                          ? std::vector<Point>{{0, 8}, {4, 8}, {2, 4}, {1, 2}}
                                          : std::vector<Point>{{0, 1}};
    for (const auto [first, step] : passes) {
      for (int y = first; y < area().height; y += step) {
        check(DGifGetLine(file_.get(), row.data(), area().width));
        use(y, row);
      }
    }
  }

 private:
  static int supply(GifFileType* file, GifByteType* out, int wanted) {
    ByteView& rest = static_cast<GifReader*>(file->UserData)->rest_;
    const std::size_t count = std::min<std::size_t>(wanted, rest.size());
    std::copy_n(rest.begin(), count, out);
    rest = rest.subspan(count);
    return static_cast<int>(count);
  }

  [[noreturn]] static void fail(int code) {
    const char* cause = GifErrorString(code);
    throw Error("the GIF is damaged or cut short{}{}", cause == nullptr ? "" : ": ",
                cause == nullptr ? "" : cause);
  }

  void check(int status) const {
    if (status != GIF_OK) fail(file_->Error);
  }

  ByteView rest_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_{
      nullptr, [](GifFileType* file) { DGifCloseFile(file, nullptr); }};
  GraphicsControlBlock control_{};
};

// Draws the frames as a browser does: the screen starts transparent, and a frame that is disposed
// of to the background leaves transparent pixels.
class GifPlayer {
 public:
  GifPlayer(ByteView bytes, Size size) : reader_(bytes), size_(size) {}

  Picture frame(int number) {
    if (screen_.empty()) screen_ = Collage(size_);
    for (; drawn_ <= number; ++drawn_) draw_next();
    const int clear = reader_.control().TransparentColor;
    Picture picture = flatten(screen_, reader_.palette(),
                              clear < 0 ? std::nullopt : std::optional<std::uint8_t>(clear));
    if (auto* image = std::get_if<RgbaImage>(&picture.content))
      image->has_alpha = !std::ranges::all_of(image->pixels, &Rgba8::a);
    return picture;
  }

 private:
  void draw_next() {
    paste(afterwards_, screen_, reader_.area().corner());
    reader_.next_frame();
    const Rect area = reader_.area();
    const Rect shown{area.x, area.y, std::clamp(size_.width - area.x, 0, area.width),
                     std::clamp(size_.height - area.y, 0, area.height)};
    const int disposal = reader_.control().DisposalMode;
    afterwards_ = disposal == DISPOSE_BACKGROUND ? Collage(shown.size())
                  : disposal == DISPOSE_PREVIOUS ? crop(screen_, shown)
                                                 : Collage();

    const std::vector<Rgba8> palette = reader_.palette();
    reader_.read_pixels([&](int y, const Bytes& row) {
      for (int x = 0; x < shown.width && y < shown.height; ++x) {
        if (row[x] == reader_.control().TransparentColor) continue;
        if (row[x] >= palette.size())
          throw Error("a pixel has index {}, but the picture's palette has only {} colours", row[x],
                      palette.size());
        screen_.at(area.x + x, area.y + y) = {palette[row[x]], row[x]};
      }
    });
  }

  GifReader reader_;
  Size size_;
  Collage screen_;
  Collage afterwards_;  // What replaces the last frame before the next is drawn.
  int drawn_ = 0;
};

}  // namespace

std::optional<Animation> open_gif(ByteView bytes, const DecodeOptions& options) {
  GifReader reader(bytes);
  Animation animation{reader.screen()};
  if (animation.size.area() != 0) check_picture_size(animation.size.width, animation.size.height);
  while (reader.next_frame()) {
    // Browsers make room for the first frame, and slow down frames that ask for no time.
    if (animation.frame_count() == 0)
      animation.size = options.admit(std::max(animation.size.width, reader.area().right()),
                                     std::max(animation.size.height, reader.area().bottom()));
    animation.milliseconds.push_back(
        reader.control().DelayTime <= 1 ? 100 : 10 * reader.control().DelayTime);
    reader.skip_pixels();
  }
  if (animation.frame_count() == 0) throw Error("the GIF has no frame; is it cut short?");
  animation.frame =
      std::bind_front(&GifPlayer::frame, std::make_shared<GifPlayer>(bytes, animation.size));
  return animation;
}

}  // namespace palkiln
