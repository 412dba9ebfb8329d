// From a PNG's compressed data to its pixels.
#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "palkiln/base/pages.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/portable_math.h"
#include "palkiln/formats/meant_numbers.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/formats/png/png_filters.h"
#include "palkiln/formats/png/png_passes.h"
#include "palkiln/formats/zlib.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

// The pixels at `first` and every `step` from there. An interlaced file stores seven such grids.
struct Pass {
  Point first;
  Point step;

  Size size_in(Size whole) const {
    const Size size{(whole.width - first.x + step.x - 1) / step.x,
                    (whole.height - first.y + step.y - 1) / step.y};
    return size.area() == 0 ? Size{} : size;
  }
};

std::span<const Pass> passes_of(const PngFile& file) {
  static constexpr std::array<Pass, 1> kWhole = {{{{0, 0}, {1, 1}}}};
  static constexpr std::array<Pass, 7> kAdam7 = {{{{0, 0}, {8, 8}},
                                                  {{4, 0}, {8, 8}},
                                                  {{0, 4}, {4, 8}},
                                                  {{2, 0}, {4, 4}},
                                                  {{0, 2}, {2, 4}},
                                                  {{1, 0}, {2, 2}},
                                                  {{0, 1}, {1, 2}}}};
  if (file.interlaced) return kAdam7;
  return kWhole;
}

[[noreturn]] void fail_to_inflate(const PngFile& file) {
  throw Error("the PNG is damaged: its data does not inflate to {}x{} pixels", file.size.width,
              file.size.height);
}

void check_filter(int filter, int y) {
  if (filter > 4)
    throw Error("the PNG is damaged: row {} has filter {}; expected 0 to 4", y, filter);
}

// The inflated rows, still filtered.
class StoredRows {
 public:
  explicit StoredRows(const PngFile& file) : file_(file) {
    Bytes joined;
    if (file.data.size() > 1) {
      joined.reserve(std::to_address(file.data.back().end()) - file.data.front().data());
      for (const ByteView piece : file.data)
        joined.insert(joined.end(), piece.begin(), piece.end());
    }
    const ByteView stream = file.data.size() > 1 ? joined : file.data[0];

    std::size_t size = 0;
    for (const Pass& pass : passes_of(file)) {
      const Size part = pass.size_in(file.size);
      size += part.height * (1 + file.row_bytes(part.width));
    }
    if (size / kMaxInflation > stream.size()) fail_to_inflate(file);
    memory_ = std::make_unique_for_overwrite<std::uint8_t[]>(size + 2 * kUnfilterMargin);
    std::fill_n(memory_.get(), kUnfilterMargin, 0);
    std::fill_n(rows() + size, kUnfilterMargin, 0);
    // Inflating is serial. Into a large, fresh buffer half its time would go to page faults, so a
    // second thread touches the pages first.
    constexpr std::size_t kLarge = 16 << 20;
    parallel_for(size < kLarge ? 1 : 2, [&](std::size_t task) {
      if (task == 1) return prefault({rows(), size});
      if (inflate(stream, {rows(), size}) == size) return;
      // Some programs leave spare bytes after the last row, which other readers never look at.
      Inflater inflater(file.data);
      if (!inflater.fill({rows(), size}) || !inflater.finish()) fail_to_inflate(file);
    });

    for_each_row([](const Pass&, int y, std::span<std::uint8_t> row) { check_filter(row[0], y); });
  }

  std::uint8_t* rows() const { return &memory_[kUnfilterMargin]; }

  // Calls `use(pass, y, samples)` for each row, top down within each pass.
  template <class Use>
  void unfilter(Use use) {
    const Bytes zeros(file_.row_bytes(file_.size.width));
    ByteView above;
    for_each_row([&](const Pass& pass, int y, std::span<std::uint8_t> row) {
      unfilter_row(row[0], row.subspan(1), y == pass.first.y ? zeros : above, file_.row_bytes(1));
      above = row.subspan(1);
      use(pass, y, above);
    });
  }

 private:
  template <class Use>
  void for_each_row(Use use) {
    std::uint8_t* row = rows();
    for (const Pass& pass : passes_of(file_)) {
      const Size part = pass.size_in(file_.size);
      const std::size_t length = 1 + file_.row_bytes(part.width);
      for (int i = 0; i < part.height; ++i, row += length) {
        use(pass, pass.first.y + i * pass.step.y, std::span(row, length));
      }
    }
  }

  const PngFile& file_;
  std::unique_ptr<std::uint8_t[]> memory_;
};

unsigned sample_at(ByteView row, int depth, int i) {
  if (depth == 16) return row[2 * std::size_t(i)] << 8 | row[2 * std::size_t(i) + 1];
  if (depth == 8) return row[i];
  return packed_value(row, depth, i);
}

Rgba8 pixel_at(const PngFile& file, int channels, ByteView row, int x) {
  const unsigned white = (1U << file.depth) - 1;
  std::array<std::uint8_t, 4> v{};
  bool is_key = !file.transparency.empty();
  for (int c = 0; c < channels; ++c) {
    const unsigned sample = sample_at(row, file.depth, x * channels + c);
    is_key = is_key && sample == (sample_at(file.transparency, 16, c) & white);
    v[c] = file.depth == 16 ? (sample + 128) / 257 : sample * (255 / white);
  }
  const std::uint8_t plain_alpha = is_key ? 0 : 255;
  if (channels <= 2) return {v[0], v[0], v[0], channels == 2 ? v[1] : plain_alpha};
  return {v[0], v[1], v[2], channels == 4 ? v[3] : plain_alpha};
}

template <class Pixel, class PixelAt>
Raster<Pixel> read_raster(const PngFile& file, PixelAt read_pixel) {
  StoredRows stored(file);
  Raster<Pixel> raster(file.size);
  stored.unfilter([&](const Pass& pass, int y, ByteView row) {
    for (int i = 0, x = pass.first.x; x < raster.width; ++i, x += pass.step.x)
      raster.at(x, y) = read_pixel(row, i);
  });
  return raster;
}

// Sends `count` stored rows, of which the first has nothing above it.
void send_stored_rows(const PngFile& file, std::uint8_t* rows, int count, const RowSink& sink) {
  const int channels = file.channels(), width = file.size.width;
  const bool is_common = file.depth == 8 && channels >= 3 && file.transparency.empty();
  if (is_common && unfilter_rgba(rows, {width, count}, channels, sink)) return;

  const Bytes zeros(file.row_bytes(width));
  ByteView above = zeros;
  std::vector<Rgba8> pixels(width);
  for (int y = 0; y < count; ++y, rows += 1 + zeros.size()) {
    const std::span row(rows + 1, zeros.size());
    unfilter_row(rows[0], row, above, file.row_bytes(1));
    above = row;
    for (int x = 0; x < width; ++x) pixels[x] = pixel_at(file, channels, row, x);
    sink(y, pixels);
  }
}

// For a picture too large to inflate whole. Each band begins with the last row of the one before
// it, restored and marked as unfiltered.
void send_rows_in_bands(const PngFile& file, const RowSink& sink) {
  constexpr int kBandRows = 32;
  const std::size_t length = 1 + file.row_bytes(file.size.width), channels = file.channels();
  std::size_t stored = 0;
  for (const ByteView piece : file.data) stored += piece.size();
  if (length * file.size.height / kMaxInflation > stored) fail_to_inflate(file);

  Bytes memory((kBandRows + 1) * length + 2 * kUnfilterMargin), last(length);
  std::uint8_t* const rows = &memory[kUnfilterMargin];
  Inflater inflater(file.data);
  for (int top = 0; top < file.size.height; top += kBandRows) {
    const int count = std::min(kBandRows, file.size.height - top);
    std::ranges::copy(last, rows);
    if (!inflater.fill({rows + length, count * length})) fail_to_inflate(file);
    for (int y = 0; y < count; ++y) check_filter(rows[(y + 1) * length], top + y);
    send_stored_rows(file, rows, count + 1, [&](int y, std::span<const Rgba8> pixels) {
      if (y > 0) sink(top + y - 1, pixels);
      if (y < count) return;
      // Keep the band's last row for the next band. The SIMD path does not unfilter in place, so
      // for 8-bit RGB and RGBA the row is rebuilt from the pixels.
      if (file.depth != 8 || channels < 3)
        return void(std::copy_n(rows + y * length + 1, length - 1, &last[1]));
      for (std::size_t x = 0; x < pixels.size(); ++x)
        std::memcpy(&last[1 + x * channels], &pixels[x], channels);
    });
  }
  if (!inflater.finish()) fail_to_inflate(file);
}

void send_rows(const PngFile& file, const RowSink& sink) {
  // Inflating all at once is more than twice as fast, and up to this size worth its memory.
  constexpr std::size_t kLargestWhole = std::size_t{128} << 20;
  if (file.row_bytes(file.size.width) * file.size.height > kLargestWhole)
    return send_rows_in_bands(file, sink);
  send_stored_rows(file, StoredRows(file).rows(), file.size.height, sink);
}

RowStream stream_rows(const PngFile& file) {
  return {file.size, file.origin, file.has_alpha(),
          [file](const RowSink& sink) { send_rows(file, sink); }};
}

RgbaImage read_true_color(const PngFile& file) {
  if (!file.interlaced) return collect_rows(stream_rows(file));
  RgbaImage image(read_raster<Rgba8>(
      file, [&](ByteView row, int x) { return pixel_at(file, file.channels(), row, x); }));
  image.origin = file.origin;
  image.has_alpha = file.has_alpha();
  return image;
}

// Converts to sRGB from the samples at their full depth, since eight bits are too few for linear
// light.
RgbaImage read_other_space(const PngFile& file, const SrgbConverter& to_srgb,
                           bool is_premultiplied) {
  const int channels = file.channels();
  RgbaImage image(read_raster<Rgba8>(file, [&](ByteView row, int x) {
    const Rgba8 pixel = pixel_at(file, channels, row, x);

    const double white =
        ((1 << file.depth) - 1) * (is_premultiplied && pixel.a != 0 ? pixel.a / 255.0 : 1);
    const auto sample = [&](int channel) {
      return sample_at(row, file.depth, x * channels + (channels > 2 ? channel : 0)) / white;
    };
    return with_alpha(to_srgb(sample(0), sample(1), sample(2)), pixel.a);
  }));
  image.origin = file.origin;
  image.has_alpha = file.has_alpha();
  return image;
}

IndexedPicture read_indexed(const PngFile& file) {
  IndexedImage image(read_raster<std::uint8_t>(
      file, [&](ByteView row, int x) { return sample_at(row, file.depth, x); }));
  image.origin = file.origin;

  std::vector<Rgba8> colors;
  for (std::size_t i = 0; i < file.palette.size() / 3; ++i) {
    const ByteView entry = file.palette.subspan(3 * i, 3);
    colors.push_back(with_alpha({entry[0], entry[1], entry[2]},
                                i < file.transparency.size() ? file.transparency[i] : 255));
  }
  return with_color_table(std::move(image), std::move(colors));
}

}  // namespace

Picture read_png_pixels(const PngFile& file, const DecodeOptions& options) {
  const bool is_premultiplied = options.alpha == AlphaMode::kPremultiplied;
  const bool is_plain = file.color_space.is_srgb() && !file.is_alpha_map && !is_premultiplied;
  Picture picture{.warnings = file.warnings, .space = file.color_space};
  if (file.color == PngColor::kIndexed) {
    auto& indexed = picture.content.emplace<IndexedPicture>(read_indexed(file));
    orient(indexed.texture.image(), file.orientation);
  } else if (options.may_stream && is_plain && file.passes.empty() && !file.interlaced &&
             file.orientation == kUpright) {
    picture.content = stream_rows(file);
  } else {
    orient(picture.content.emplace<RgbaImage>(read_true_color(file)), file.orientation);
  }

  if (file.is_alpha_map) {
    for (Rgba8& color : colors_in(picture)) color = with_alpha(kWhite, color.r * color.a / 255);
    if (auto* image = std::get_if<RgbaImage>(&picture.content)) image->has_alpha = true;
  } else if (file.depth == 16 && !file.color_space.is_srgb() &&
             (!options.color_space.empty() || !is_painted_by_number(picture, options))) {
    const SrgbConverter to_srgb(file.color_space, portable::pow(2, options.exposure));
    RgbaImage converted = read_other_space(file, to_srgb, is_premultiplied);
    orient(converted, file.orientation);
    restore_keys(colors_in(picture), converted.pixels, options);
    picture.content = std::move(converted);
    picture.is_srgb = picture.is_exposed = true;
  } else if (is_premultiplied) {
    divide_by_alpha(picture);
  }
  return picture;
}

Picture decode_png(ByteView bytes, const DecodeOptions& options) {
  const PngFile file = parse_png(bytes, options);
  Picture picture = read_png_pixels(file, options);
  if (!file.passes.empty()) attach_passes(file.passes, picture);
  return picture;
}

Picture decode_index_png(ByteView bytes, const DecodeOptions& options) {
  const PngFile file = parse_png(bytes, options);
  if (file.color != PngColor::kGrey || file.depth != 8)
    throw Error("a PNG of indices is grey, with 8 bits and no alpha, and this is not");
  IndexedImage image(read_raster<std::uint8_t>(file, [](ByteView row, int x) { return row[x]; }));
  image.origin = file.origin;
  return {IndexedPicture{.texture = Texture(std::move(image)), .marks_holes = false}};
}

}  // namespace palkiln
