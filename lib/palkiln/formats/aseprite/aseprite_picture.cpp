#include "palkiln/formats/aseprite/aseprite_picture.h"

#include <algorithm>
#include <memory>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/aseprite/aseprite_file.h"
#include "palkiln/formats/pictures/metadata.h"
#include "palkiln/formats/zlib.h"
#include "palkiln/image/collage.h"

namespace palkiln {
namespace {

using Cel = AsepriteFile::Cel;

Bytes inflate_exactly(ByteView stream, std::size_t size) {
  constexpr std::size_t kMostBytes = std::size_t{256} << 20;
  if (size > kMostBytes)
    throw Error("its tiles would unpack to more than the limit of {} MiB", kMostBytes >> 20);
  Bytes bytes(size / kMaxInflation > stream.size() ? 0 : size);
  if (bytes.size() != size || inflate(stream, bytes) != size) throw Error("its pixels are damaged");
  return bytes;
}

// Draws one frame.
class FramePainter {
 public:
  FramePainter(const AsepriteFile& file, std::size_t frame)
      : file_(file), frame_(frame), table_(file.palette_of(frame)) {}

  Picture paint() const {
    const Collage collage = paint_layers(0, file_.layers.size());
    const auto pivot = file_.pivots.upper_bound(frame_);
    const auto origin =
        pivot == file_.pivots.begin() ? std::nullopt : std::optional(std::prev(pivot)->second);
    return flatten(collage, file_.depth == 8 ? table_ : std::vector<Rgba8>(), file_.transparent,
                   origin);
  }

 private:
  // A cel's z-index moves it past that many layers. Every layer counts, hidden or not, and nothing
  // gets behind the Background.
  Collage paint_layers(std::size_t first, std::size_t end) const {
    struct Turn {
      bool is_in_front;
      int order, z_index;
      std::size_t layer, end;
      auto operator<=>(const Turn&) const = default;
    };
    std::vector<Turn> turns;
    const auto& cels = file_.frames[frame_].cels;
    for (std::size_t i = first, next = first; i < end; i = next) {
      const AsepriteFile::Layer& layer = file_.layers[i];
      const bool takes_members = layer.is_group && (!layer.is_visible || file_.blends_groups);
      for (next = i + 1; takes_members && next < end && file_.layers[next].level > layer.level;)
        ++next;
      if (!layer.is_visible || cels.lower_bound(i) == cels.lower_bound(next)) continue;
      const int z_index = layer.is_group ? 0 : cels.at(i).z_index;
      turns.push_back({!layer.is_background, static_cast<int>(i) + z_index, z_index, i, next});
    }
    std::ranges::sort(turns);

    Collage canvas(file_.size, first == 0 ? backdrop() : Ink());
    for (const Turn& turn : turns) {
      const AsepriteFile::Layer& layer = file_.layers[turn.layer];
      if (!layer.is_group) {
        in_context(fmt::format("layer \"{}\"", layer.name), [&] { paint_cel(turn.layer, canvas); });
        continue;
      }
      const Collage group = paint_layers(turn.layer + 1, turn.end);
      for (std::size_t i = 0; i < group.pixels.size(); ++i)
        canvas.pixels[i].cover_with(group.pixels[i], layer.blending, layer.opacity);
    }
    return canvas;
  }

  // Where the Background of an indexed sprite has no pixels, it shows the transparent index.
  Ink backdrop() const {
    const auto shows = [](const AsepriteFile::Layer& layer) {
      return layer.is_background && layer.is_visible;
    };
    const auto layer = std::ranges::find_if(file_.layers, shows);
    if (file_.depth != 8 || layer == file_.layers.end()) return {};
    return ink_of(ByteView(&file_.transparent, 1), *layer);
  }

  // A linked cel has the pixels of a cel in an earlier frame.
  Cel cel_of(std::size_t layer) const {
    Cel cel = file_.frames[frame_].cels.at(layer);
    for (std::size_t frame = frame_; cel.kind == Cel::Kind::kLink;) {
      const std::size_t earlier = ByteReader(cel.body).u16le("link");
      if (earlier >= frame || !file_.frames[earlier].cels.contains(layer))
        throw Error("a cel is linked to frame {}, which has none before it", earlier + 1);
      const Cel& source = file_.frames[frame = earlier].cels.at(layer);
      cel.kind = source.kind;
      cel.body = source.body;
    }
    return cel;
  }

  void paint_cel(std::size_t position, Collage& canvas) const {
    const AsepriteFile::Layer& layer = file_.layers[position];
    const Cel cel = cel_of(position);
    const int opacity = (cel.opacity * layer.opacity + 127) / 255;
    const std::size_t pixel_bytes = file_.depth / 8;
    // Paints `size` pixels at `corner`, where `source(x, y)` is the position of each in `pixels`.
    const auto stamp = [&](Point corner, Size size, ByteView pixels, auto source) {
      for (int y = std::max(0, -corner.y); y < std::min(size.height, canvas.height - corner.y);
           ++y) {
        for (int x = std::max(0, -corner.x); x < std::min(size.width, canvas.width - corner.x); ++x)
          canvas.at(corner.x + x, corner.y + y)
              .cover_with(ink_of(pixels.subspan(source(x, y) * pixel_bytes), layer), layer.blending,
                          opacity);
      }
    };

    ByteReader in(cel.body);
    const Size size{in.u16le("cel's size"), in.u16le("cel's size")};
    if (cel.kind == Cel::Kind::kTilemap) return paint_tiles(in, cel.corner, size, layer, stamp);
    if (cel.kind > Cel::Kind::kTilemap)
      throw Error("a cel is of a kind that palkiln does not know; export it as PNG");
    if (size.area() == 0) return;
    check_picture_size(size.width, size.height);

    // A row at a time, since a cel may be far larger than the canvas.
    const std::array stream = {in.take(in.remaining(), "pixels")};
    ByteReader raw(stream[0]);
    Inflater inflater(stream);
    Bytes row(size.width * pixel_bytes);
    for (int y = 0; y < std::min(size.height, canvas.height - cel.corner.y); ++y) {
      if (cel.kind != Cel::Kind::kRaw && !inflater.fill(row)) throw Error("its pixels are damaged");
      stamp(cel.corner + Point{0, y}, {size.width, 1},
            cel.kind == Cel::Kind::kRaw ? raw.take(row.size(), "pixels") : ByteView(row),
            [](std::size_t x, std::size_t /*y*/) { return x; });
    }
    if (cel.kind != Cel::Kind::kRaw && cel.corner.y + size.height <= canvas.height &&
        !inflater.finish())
      throw Error("its pixels are damaged");
  }

  // u16 bits a tile; the u32 masks of its number and of its three flips; 10 spare bytes; a zlib
  // stream.
  template <class Stamp>
  void paint_tiles(ByteReader in, Point corner, Size cells, const AsepriteFile::Layer& layer,
                   Stamp stamp) const {
    if (in.u16le("tile depth") != 32) throw Error("its tiles are not of 32 bits; export it as PNG");
    const std::uint32_t number_mask = in.u32le("tiles"), mirror = in.u32le("tiles"),
                        flip = in.u32le("tiles"), diagonal = in.u32le("tiles");
    in.take(10, "tiles");
    const auto found = file_.tilesets.find(layer.tileset);
    if (found == file_.tilesets.end() || found->second.pixels.empty())
      throw Error("its tileset is not in this file; export it as PNG");
    const AsepriteFile::Tileset& set = found->second;
    const Size tile = set.tile;
    check_picture_size(tile.width, tile.height);
    const Bytes pixels = inflate_exactly(set.pixels, tile.area() * set.count * (file_.depth / 8));
    const Bytes map = inflate_exactly(in.take(in.remaining(), "tiles"), 4 * cells.area());

    ByteReader entries(map);
    for (int row = 0; row < cells.height; ++row) {
      for (int column = 0; column < cells.width; ++column) {
        const std::uint32_t entry = entries.u32le("tile"), number = entry & number_mask;
        if (number >= set.count || (number == 0 && set.starts_empty)) continue;
        const bool is_turned = (entry & diagonal) != 0;
        if (is_turned && tile.width != tile.height)
          throw Error("a tile that is not square is turned; export it as PNG");
        stamp(corner + Point{column * tile.width, row * tile.height}, tile, pixels,
              [&](std::size_t x, std::size_t y) {
                if ((entry & mirror) != 0) x = tile.width - 1 - x;
                if ((entry & flip) != 0) y = tile.height - 1 - y;
                return number * tile.area() + (is_turned ? x * tile.width + y : y * tile.width + x);
              });
      }
    }
  }

  Ink ink_of(ByteView pixel, const AsepriteFile::Layer& layer) const {
    if (file_.depth == 32) return {{pixel[0], pixel[1], pixel[2], pixel[3]}};
    if (file_.depth == 16) return {{pixel[0], pixel[0], pixel[0], pixel[1]}};
    if ((pixel[0] == file_.transparent && !layer.is_background) || pixel[0] >= table_.size())
      return {};
    return {table_[pixel[0]], pixel[0]};
  }

  const AsepriteFile& file_;
  std::size_t frame_;
  std::vector<Rgba8> table_;
};

// Each layer's name after those of its groups, as "knight/body".
std::vector<std::string> paths_of(std::span<const AsepriteFile::Layer> layers) {
  std::vector<std::string> paths, above;
  for (const AsepriteFile::Layer& layer : layers) {
    above.resize(std::min<std::size_t>(above.size(), layer.level));
    above.push_back(layer.name);
    paths.push_back(join(above, "/"));
  }
  return paths;
}

// The layer path that equals `name`, or else the only path that ends in "/name". Throws Error if
// none fits, or several do.
std::string path_named(const std::string& name, const std::vector<std::string>& paths) {
  if (std::ranges::count(paths, name) != 0) return name;
  std::vector<std::string> fitting;
  for (const std::string& path : paths) {
    if (path.ends_with('/' + name) && std::ranges::count(fitting, path) == 0)
      fitting.push_back(path);
  }
  if (fitting.empty())
    throw Error("it has no layer \"{}\"; {} can be a frame's number, or {}", name, Flag("--layer"),
                join_choices(paths));
  if (fitting.size() > 1)
    throw Error("several of its layers are called \"{}\"; {} can be {}", name, Flag("--layer"),
                join_choices(fitting));
  return fitting[0];
}

// Hides all but the layers or groups with that name, and shows those even if they were hidden.
void show_only(const std::string& name, std::vector<AsepriteFile::Layer>& layers) {
  const std::vector<std::string> paths = paths_of(layers);
  const std::string chosen = path_named(name, paths);
  // The chosen layer's level, while the loop is among that layer's members.
  std::optional<int> level;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (level && layers[i].level > *level) continue;
    level.reset();
    if (paths[i] == chosen) {
      level = layers[i].level;
      layers[i].is_visible = true;
    } else {
      layers[i] = {.is_visible = false};
    }
  }
}

ColorSpace color_space_of(const AsepriteFile& file) {
  if (!file.profile.empty()) return ColorSpace::of_profile(file.profile);
  return file.gamma ? ColorSpace{kRec709, ColorSpace::Curve::kPower, *file.gamma}.as_meant()
                    : ColorSpace();
}

}  // namespace

std::optional<Animation> open_aseprite(ByteView bytes, const DecodeOptions& options) {
  constexpr int kDeepestGroup = 32;
  const auto file = std::make_shared<AsepriteFile>(parse_aseprite(bytes));
  if (file->depth != 8 && file->depth != 16 && file->depth != 32)
    throw Error("byte 12: it has {} bits a pixel; expected 8, 16 or 32", file->depth);
  if (std::ranges::any_of(file->layers,
                          [](const auto& layer) { return layer.level > kDeepestGroup; }))
    throw Error("its groups are nested more than {} deep", kDeepestGroup);

  Animation animation{.size = options.admit(file->size.width, file->size.height),
                      .tags = file->tags,
                      .has_taken_layer = !options.layer.empty() && !to_int(options.layer)};
  if (animation.has_taken_layer) show_only(options.layer, file->layers);
  for (const AsepriteFile::Frame& frame : file->frames)
    animation.milliseconds.push_back(frame.milliseconds);
  // A sprite in greys has no hue or saturation to blend.
  for (AsepriteFile::Layer& layer : file->layers) {
    if (file->depth == 16 && layer.blending >= Blending::kHue &&
        layer.blending <= Blending::kLuminosity)
      layer.blending = Blending::kNormal;
  }
  const ColorSpace space = color_space_of(*file);
  animation.frame = [file, space](int number) {
    Picture picture = FramePainter(*file, number).paint();
    picture.space = space;
    return picture;
  };
  return animation;
}

}  // namespace palkiln
