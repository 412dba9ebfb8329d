// The values that the library takes and gives: colours, palettes, pictures, errors and warnings.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace palkiln {

// Errors and warnings.

/// The text of an error or a warning. It is a string that also knows where it names options, so
/// that the command line, a project file and the library can each spell them in their own way.
///
///     Message::format("{} has no layers; leave out {}", path, Flag("--layer"))
///
/// Only `format` and `+=` keep the options. `fmt::format` and `+` give plain text, and a message
/// that has options must not be edited in any other way.
class Message : public std::string {
 public:
  /// An option that the text names.
  struct Mention {
    std::string name;                  ///< The option's long name, without dashes: "grid".
    std::string value;                 ///< Empty if the text gives none.
    std::size_t offset = 0, size = 0;  ///< The part of the text that holds the flag and its value.
  };

  // A message made from plain text has no mentions, even if the text looks like a flag.
  Message() = default;
  Message(std::string text) : std::string(std::move(text)) {}
  Message(std::string_view text) : std::string(text) {}
  Message(const char* text) : std::string(text) {}

  /// Works as `fmt::format`, and keeps the options of each argument that is a Message or a Flag. If
  /// there is such an argument, `format` must not take a width or a precision from an argument, as
  /// "{:{}}" does.
  template <class... Args>
  static Message format(fmt::format_string<Args...> format, Args&&... args) {
    if constexpr ((std::is_base_of_v<Message, std::remove_cvref_t<Args>> || ...)) {
      return format_fields(format, fmt::make_format_args(args...), {if_message(args)...});
    } else {
      return fmt::format(format, std::forward<Args>(args)...);
    }
  }

  Message& operator+=(const Message& more);
  Message& operator+=(char letter) { return *this += std::string(1, letter); }

  /// The text, with each option replaced by what `spell` returns for it. Where `spell` returns "",
  /// the flag stays as it is.
  std::string spelled(const std::function<std::string(const Mention&)>& spell) const;

 private:
  friend class Flag;

  template <class Arg>
  static const Message* if_message(const Arg& arg) {
    if constexpr (std::is_base_of_v<Message, Arg>) return &arg;
    return nullptr;
  }
  static Message format_fields(fmt::string_view format, fmt::format_args args,
                               std::initializer_list<const Message*> messages);

  std::vector<Mention> mentions_;
};

/// An option in a message, as it is typed: `Flag("--trim")`, `Flag("--grid", "8x8")` or
/// `Flag("-p")`.
class Flag : public Message {
 public:
  explicit Flag(std::string_view flag);

  template <class Value>
  Flag(std::string_view flag, const Value& value) : Flag(flag) {
    add_value(fmt::format("{}", value));
  }

 private:
  void add_value(const std::string& value);
};

/// Bad input or failed work. The message says where, what was found and what to do.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : Error(Made(), Message::format(format, std::forward<Args>(args)...)) {}

  /// The text of `what()`, with its options.
  const Message& message() const { return message_; }

 private:
  struct Made {};
  Error(Made, Message message) : std::runtime_error(message), message_(std::move(message)) {}

  Message message_;
};

/// Options that make no sense, whatever the files hold.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Something that the user should know, though the work was done.
struct Warning {
  enum class Kind {
    kAssumed,     ///< A file left something open, and we had to guess.
    kLeftOut,     ///< Part of the input is not in the result.
    kChanged,     ///< Pixels or colours had to change to fit the output.
    kMismatch,    ///< Two files that belong together do not agree.
    kIdleOption,  ///< An option has no effect.
    kEngine,      ///< The game will not show the result as it is meant.
    kAdvice,      ///< Other options would give a better result.
    kSystem,      ///< A file that is no output, such as the cache, could not be written.
  };

  Kind kind = Kind::kAssumed;
  Message text;
  /// Empty if the warning is about no file, or until the code that opened the file fills it in.
  std::string file;

  // Set only in a warning that the palette no longer has entries which a picture uses: the entries,
  // and how many pixels had them. A batch adds these up into one warning.
  std::bitset<256> lost_entries;
  std::uint64_t lost_pixels = 0;

  /// "FILE: text", as it is printed.
  std::string line() const { return (file.empty() ? "" : file + ": ") + text; }

  bool operator==(const Warning&) const = default;
};

using Warnings = std::vector<Warning>;

// Colours.

/// A colour as palettes and pictures store it.
struct Srgb8 {
  std::uint8_t r = 0, g = 0, b = 0;

  auto operator<=>(const Srgb8&) const = default;
};

/// A pixel: sRGB with straight alpha.
struct Rgba8 {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;

  constexpr Srgb8 rgb() const { return {r, g, b}; }
  bool operator==(const Rgba8&) const = default;
};

inline constexpr Srgb8 kBlack{0, 0, 0};
inline constexpr Srgb8 kWhite{255, 255, 255};
inline constexpr Srgb8 kKeyPink{255, 0, 255};

constexpr Rgba8 with_alpha(Srgb8 color, std::uint8_t alpha = 255) {
  return {color.r, color.g, color.b, alpha};
}

/// The colour as the number 0xRRGGBB, and back.
constexpr std::uint32_t to_number(Srgb8 color) { return color.r << 16 | color.g << 8 | color.b; }
constexpr Srgb8 rgb(std::uint32_t number) {
  return {static_cast<std::uint8_t>(number >> 16), static_cast<std::uint8_t>(number >> 8),
          static_cast<std::uint8_t>(number)};
}

/// "rrggbb".
std::string to_hex(Srgb8 color);

/// Six hex digits in either case, after an optional "#".
std::optional<Srgb8> from_hex(std::string_view text);

/// Björn Ottosson's perceptual colour space: lightness from 0 to 1, green to red, blue to yellow.
struct Oklab {
  double l = 0, a = 0, b = 0;
};

Oklab to_oklab(Srgb8 color);

/// CIELAB under D65, with lightness from 0 to 100.
struct Cielab {
  double l = 0, a = 0, b = 0;
};

Cielab to_cielab(Srgb8 color);

/// The CIE's colour difference, in which about 1 is just noticeable. We judge results by it because
/// it is independent of the metrics that pixels are matched with.
double ciede2000(Cielab first, Cielab second);

/// How far apart two colours are. Each metric is the straight distance in a space of its own.
enum class Metric {
  kEuclidean,   ///< The sRGB bytes as they are.
  kOklab,       ///< Oklab as published.
  kOklabTuned,  ///< Oklab with the lightness toe, and with a and b doubled.
};

// Palettes.

/// A set of palette indices.
class IndexSet {
 public:
  /// `first` to `last`, both included, clipped to 0-255. Empty if `last` is less than `first`.
  static IndexSet range(int first, int last);
  static IndexSet all() { return range(0, 255); }

  /// Reads "7,224-255", or "none". Throws UsageError.
  static IndexSet parse(std::string_view text);

  bool contains(std::uint8_t index) const { return bits_[index]; }
  bool empty() const { return bits_.none(); }
  std::size_t size() const { return bits_.count(); }
  void insert(std::uint8_t index) { bits_[index] = true; }
  void erase(std::uint8_t index) { bits_[index] = false; }

  /// The members, in ascending order.
  std::vector<std::uint8_t> indices() const;

  /// The set as text, in the form that `parse` reads.
  std::string to_string() const;

  friend IndexSet operator|(IndexSet a, const IndexSet& b) { return a.bits_ |= b.bits_, a; }
  friend IndexSet operator&(IndexSet a, const IndexSet& b) { return a.bits_ &= b.bits_, a; }
  friend IndexSet operator-(IndexSet a, const IndexSet& b) { return a.bits_ &= ~b.bits_, a; }
  bool operator==(const IndexSet&) const = default;

 private:
  std::bitset<256> bits_;
};

/// Two ramps of a palette, as FROM:TO. Each is any set of entries, taken in the order of their
/// lightness.
struct RampPair {
  IndexSet from;
  IndexSet to;

  bool operator==(const RampPair&) const = default;
};

inline constexpr int kPaletteSize = 256;

/// How a whole ramp is generated from one colour, which becomes one of the ramp's entries.
struct RampShape {
  Srgb8 color;
  /// The Oklab lightness of the ramp's first entry and of its last.
  std::optional<std::pair<double, double>> lightness;
  /// Degrees toward the shadow hue in the dark, and away from it in the light.
  std::optional<double> hue_shift;

  bool operator==(const RampShape&) const = default;
};

/// A named run of a palette's entries.
struct Ramp {
  std::string name;
  int first = 0, length = 0;
  /// The colours that the ramp was interpolated from. Empty if it was not made from stops.
  std::vector<Srgb8> stops;
  double cycle = 0;                ///< Steps a second, if its entries cycle.
  std::optional<RampShape> shape;  ///< Set if the ramp was generated from one colour.

  IndexSet entries() const { return IndexSet::range(first, first + length - 1); }
  bool operator==(const Ramp&) const = default;
};

/// Entries that a game rotates before it lights them, as for flowing water.
struct Cycle {
  IndexSet entries;
  double steps_per_second = 8;

  bool operator==(const Cycle&) const = default;
};

/// Up to 256 colours, which the library never reorders, and the special roles of some entries.
struct Palette {
  std::vector<Srgb8> colors;
  std::optional<std::uint8_t> transparent;  ///< Stands for a hole. May lie past the last colour.
  IndexSet excluded;                        ///< Never chosen for a pixel or a shade.
  IndexSet fullbright;      ///< Entries that glow: never shaded, nor chosen as a shade.
  std::vector<Ramp> ramps;  ///< By rising index. Empty unless it is a palette of ramps.

  /// True if no file or option named `transparent`, and it was guessed from its colour. Art that
  /// seems to paint with that colour is then refused.
  bool is_key_guessed = false;
  std::vector<Cycle> cycles;

  /// Entries that a pixel gets only if an option or a material names them, or if it had them
  /// already. No entry outside them darkens into them.
  IndexSet reserved;
  IndexSet spare;                    ///< Entries for colormaps alone: no pixel is matched to them.
  std::optional<double> shadow_hue;  ///< The Oklab hue that its shadows turn toward, in degrees.

  int size() const { return static_cast<int>(colors.size()); }

  /// An entry's colour; black for an index past the end.
  Srgb8 operator[](std::uint8_t index) const { return index < size() ? colors[index] : kBlack; }

  /// The entries that show as a colour: all but the transparent one.
  IndexSet visible() const {
    IndexSet set = IndexSet::range(0, size() - 1);
    if (transparent) set.erase(*transparent);
    return set;
  }

  /// The entries that a colormap or a blend table may give as its result.
  IndexSet usable() const { return visible() - excluded - fullbright - reserved; }

  IndexSet cycling() const {
    IndexSet set;
    for (const Cycle& cycle : cycles) set = set | cycle.entries;
    return set;
  }

  /// The entries that an ordinary pixel may be matched to. Cycling entries are left out, since the
  /// pixel would flicker.
  IndexSet matchable() const { return usable() - cycling() - spare; }

  /// The entries that a colour under a glow mask may be matched to.
  IndexSet glowing() const { return (visible() - excluded) & fullbright; }

  bool operator==(const Palette& other) const {
    return colors == other.colors && transparent == other.transparent &&
           excluded == other.excluded && fullbright == other.fullbright && ramps == other.ramps &&
           cycles == other.cycles && reserved == other.reserved && spare == other.spare &&
           shadow_hue == other.shadow_hue;
  }
};

/// An engine with rules of its own. Where there is no Engine, the user's own engine is meant.
enum class Engine { kDoom, kHeretic, kHexen, kQuake, kBuild };

// Pictures.

/// In pixels, right and down.
struct Point {
  int x = 0, y = 0;

  friend Point operator+(Point p, Point q) { return {p.x + q.x, p.y + q.y}; }
  friend Point operator-(Point p, Point q) { return {p.x - q.x, p.y - q.y}; }
  auto operator<=>(const Point&) const = default;
};

struct Size {
  int width = 0, height = 0;

  std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  auto operator<=>(const Size&) const = default;
};

struct Rect {
  int x = 0, y = 0, width = 0, height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  Point corner() const { return {x, y}; }
  Size size() const { return {width, height}; }
  auto operator<=>(const Rect&) const = default;
};

/// A grid of pixels, top row first, without padding.
template <class Pixel>
struct Raster {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Raster() = default;
  explicit Raster(Size size, Pixel fill = {})
      : width(size.width), height(size.height), pixels(size.area(), fill) {}

  Size size() const { return {width, height}; }
  bool empty() const { return pixels.empty(); }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }

  // These check no bounds.
  Pixel& at(int x, int y) { return pixels[offset(x, y)]; }
  const Pixel& at(int x, int y) const { return pixels[offset(x, y)]; }
  std::span<Pixel> row(int y) { return std::span(pixels).subspan(offset(0, y), width); }
  std::span<const Pixel> row(int y) const { return std::span(pixels).subspan(offset(0, y), width); }
  std::size_t offset(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }

  bool operator==(const Raster&) const = default;
};

/// A true-colour picture.
struct RgbaImage : Raster<Rgba8> {
  /// The point by which a sprite is placed, from the top-left corner. It may lie outside.
  std::optional<Point> origin;

  /// False if the file had no way to store transparency, so that a key colour may stand for it.
  bool has_alpha = true;

  using Raster::Raster;
  explicit RgbaImage(Raster<Rgba8> raster) : Raster(std::move(raster)) {}
  bool operator==(const RgbaImage&) const = default;
};

/// A picture of palette indices.
struct IndexedImage : Raster<std::uint8_t> {
  std::optional<Point> origin;

  /// The index that stands for a hole, whether or not one occurs.
  std::optional<std::uint8_t> transparent;

  /// The holes of a picture that has no `transparent` index, as in Doom: 1 for each hole. It may be
  /// empty if the picture has no holes.
  Raster<std::uint8_t> holes;

  using Raster::Raster;
  explicit IndexedImage(Raster<std::uint8_t> raster) : Raster(std::move(raster)) {}

  bool is_hole(int x, int y) const {
    return at(x, y) == transparent || (!holes.empty() && holes.at(x, y) != 0);
  }

  void make_hole(int x, int y) {
    at(x, y) = transparent.value_or(0);
    if (transparent) return;
    if (holes.empty()) holes = Raster(size());
    holes.at(x, y) = 1;
  }

  void set(int x, int y, std::uint8_t index) {
    at(x, y) = index;
    if (!holes.empty()) holes.at(x, y) = 0;
  }

  /// Empties `holes` if it marks no pixel.
  void drop_unused_holes() {
    if (std::ranges::find(holes.pixels, 1) == holes.pixels.end()) holes = {};
  }

  bool operator==(const IndexedImage&) const = default;
};

/// Indexed pictures that an engine loads as one.
struct Texture {
  /// `levels[level][layer]`, largest first. A level's side is max(1, side >> level). The first
  /// picture's origin and transparent index hold for all.
  std::vector<std::vector<IndexedImage>> levels;

  Texture() = default;
  explicit Texture(IndexedImage image) : levels(1) { levels[0].push_back(std::move(image)); }

  /// Adds a layer, given as its mip levels. Throws Error unless it has as many levels as the other
  /// layers.
  void add_layer(std::vector<IndexedImage> its_levels);

  /// The first layer at full size. Requires that the texture has a layer.
  IndexedImage& image() { return levels.front().front(); }
  const IndexedImage& image() const { return levels.front().front(); }
  int layer_count() const { return levels.empty() ? 0 : static_cast<int>(levels.front().size()); }
  int level_count() const { return static_cast<int>(levels.size()); }

  bool operator==(const Texture&) const = default;
};

/// The indices that occur outside holes.
IndexSet used_indices(const IndexedImage& image);
IndexSet used_indices(const Texture& texture);

bool has_holes(const IndexedImage& image);

/// The picture as it looks. Holes are transparent.
RgbaImage to_rgba(const IndexedImage& image, const Palette& palette);

/// Which entries some art uses, and which of them lie side by side in it.
struct ArtCensus {
  /// `at(i, j)` is a weighted count of the places where a pixel of index i lies beside a pixel of
  /// index j. Empty until a picture is added.
  Raster<std::uint64_t> meetings;

  /// Counts a picture's neighbouring pixels. Its total weight grows only as the square root of its
  /// area, so that one large picture does not drown the rest.
  void add(const IndexedImage& picture);

  bool operator==(const ArtCensus&) const = default;
};

/// A colormap has 256 columns, and a row for each level of light from full to almost none.
/// `at(index, row)` is the entry that shows `index` in that light.
using Colormap = Raster<std::uint8_t>;

}  // namespace palkiln
