#include "palkiln/sources/parts.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "palkiln/base/file_names.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/palette/key_colors.h"

namespace palkiln {

// The decoded frames of one file. Each is kept until all its parts have taken it.
class FrameStore {
 public:
  FrameStore(bool has_frames, std::map<int, int> uses)
      : has_frames_(has_frames), uses_(std::move(uses)) {}

  std::shared_ptr<const Picture> take(int number, const ReadBytes& read, DecodeOptions options) {
    const std::scoped_lock lock(mutex_);
    // Waiting for memory with this lock held could stall the threads that are to free some.
    options.on_size = {};
    options.may_stream = false;
    if (!waiting_.contains(number)) decode_as_far_as(number, read, options);
    const auto found = waiting_.find(number);
    std::shared_ptr<const Picture> picture = found->second.first;
    if (--found->second.second == 0) waiting_.erase(found);
    return picture;
  }

 private:
  void decode_as_far_as(int number, const ReadBytes& read, const DecodeOptions& options) try {
    if (!animation_ || next_->first > number || options.palette != palette_) {
      palette_ = options.palette;
      bytes_ = read();
      animation_ = has_frames_ ? open_frames(bytes_, options)
                               : Animation{.milliseconds = {0}, .frame = [this, options](int) {
                                             return decode_picture(bytes_, options);
                                           }};
      next_ = uses_.begin();
    }
    // Other threads are about to ask for the frames just before this one. Frames further back
    // belong to outputs that are up to date.
    constexpr std::size_t kMostWaitingPixels = 1 << 24, kMostWaiting = 64;
    const int oldest =
        number - static_cast<int>(std::min(kMostWaiting,
                                           kMostWaitingPixels / (animation_->size.area() + 1) + 2));
    waiting_.erase(waiting_.begin(), waiting_.lower_bound(oldest));
    for (; next_ != uses_.end() && next_->first <= number; ++next_) {
      if (next_->first < oldest) continue;
      const int frame = animation_->frame_count() == 1 ? 0 : next_->first;
      if (frame >= animation_->frame_count()) throw Error("it has no frame {}", frame + 1);
      waiting_.try_emplace(next_->first, std::make_shared<Picture>(animation_->frame(frame)),
                           next_->second);
    }
    if (next_ == uses_.end()) close();
  } catch (...) {
    close();
    throw;
  }

  void close() {
    animation_.reset();
    bytes_ = Bytes();
  }

  bool has_frames_;
  std::map<int, int> uses_;  // How many parts each frame has.
  std::mutex mutex_;
  Bytes bytes_;
  std::optional<Animation> animation_;
  const Palette* palette_ = nullptr;  // The palette that `animation_` was opened for.
  std::map<int, int>::const_iterator next_;
  // By frame number: the decoded frame, and how many parts have yet to take it.
  std::map<int, std::pair<std::shared_ptr<const Picture>, int>> waiting_;
};

namespace {

constexpr std::size_t kMostParts = 1 << 16;
constexpr std::size_t kMostPixels = std::size_t{1} << 30;

std::string numbered(std::size_t position) { return fmt::format("_{:04}", position + 1); }

// A frame gives a part for each tag that it is in, numbered within that tag. A frame without a tag
// is numbered within the file.
std::vector<Part> list_frames(const Animation& animation) {
  std::vector<Part> frames;
  std::set<int> tagged;
  std::map<std::string, int> names;
  for (const FrameTag& tag : animation.tags) {
    std::string name = escape_file_name(tag.name, ".");
    if (const int count = ++names[to_lower(name)]; count > 1) name += fmt::format("-{}", count);
    for (int i = tag.first;
         i <= tag.last && i < animation.frame_count() && frames.size() <= kMostParts; ++i) {
      frames.push_back({'_' + name + numbered(i - tag.first),
                        i,
                        {},
                        {animation.milliseconds[i], tag.playback, tag.plays, true}});
      tagged.insert(i);
    }
  }
  for (int i = 0; i < animation.frame_count(); ++i) {
    if (!tagged.contains(i))
      frames.push_back({animation.is_still ? "" : numbered(i), i, {}, {animation.milliseconds[i]}});
  }
  return frames;
}

// True if some frame shows anything to the right of `cells`, or below them.
bool shows_beyond(const Animation& animation, const std::vector<Part>& frames, Size cells) {
  std::set<int> numbers;
  for (const Part& frame : frames) numbers.insert(frame.frame);
  for (const int number : numbers) {
    const RgbaImage sheet = appearance(animation.frame(number), {});
    for (int y = 0; y < sheet.height; ++y) {
      for (int x = y < cells.height ? cells.width : 0; x < sheet.width; ++x) {
        if (sheet.at(x, y).a != 0 && !is_plainly_a_key(sheet.at(x, y).rgb())) return true;
      }
    }
  }
  return false;
}

std::vector<Part> cut_into_cells(const std::vector<Part>& frames, const Animation& animation,
                                 Size cell, const Cutting& cutting) {
  bool has_rest = false;
  // Some programs leave a gap after the last cell too, or put the margin on two sides only.
  const auto cells_in = [&](int side, int cell_side) {
    const int step = cell_side + cutting.gap, count = (side - cutting.margin + cutting.gap) / step;
    for (const int tried : {(side - 2 * cutting.margin + cutting.gap) / step, count}) {
      const int rest = side - cutting.margin - (tried * step - cutting.gap);
      if (tried > 0 &&
          (rest == cutting.margin || rest == cutting.margin + cutting.gap || rest == 0))
        return tried;
    }
    has_rest = true;
    return std::max(count, 0);
  };
  const Size whole = animation.size;
  const int columns = cells_in(whole.width, cell.width), rows = cells_in(whole.height, cell.height),
            count = columns * rows;
  // Some programs pad a sheet with empty pixels, for instance to a power of two.
  const Size covered{cutting.margin + columns * (cell.width + cutting.gap),
                     cutting.margin + rows * (cell.height + cutting.gap)};
  if (has_rest && (count == 0 || shows_beyond(animation, frames, covered)))
    throw Error("it is {}x{}, which is no whole number of {}'s cells of {}x{}; check {} and {}",
                whole.width, whole.height, Flag("--grid"), cell.width, cell.height,
                Flag("--grid-gap"), Flag("--grid-margin"));
  std::vector<Part> cells;
  for (const Part& frame : frames) {
    for (int i = 0; i < count && cells.size() <= kMostParts; ++i) {
      Part& part = cells.emplace_back(frame);
      part.suffix += numbered(i);
      part.cell = {cutting.margin + i % columns * (cell.width + cutting.gap),
                   cutting.margin + i / columns * (cell.height + cutting.gap), cell.width,
                   cell.height};
    }
  }
  if (has_rest && !cells.empty())
    cells[0].warnings = {{Warning::Kind::kAssumed,
                          fmt::format("it is {}x{}, and was cut from its corner into {}x{} cells; "
                                      "the rest is empty",
                                      whole.width, whole.height, columns, rows)}};
  return cells;
}

Picture cut_out(const Picture& frame, const Part& part) {
  if (!part.cell) return frame;
  if (part.cell->right() > frame.size().width || part.cell->bottom() > frame.size().height)
    throw Error("it is {}x{}, and too small for the cell at {},{}", frame.size().width,
                frame.size().height, part.cell->x, part.cell->y);
  return crop(frame, *part.cell);
}

}  // namespace

std::vector<Part> list_parts(ByteView bytes, const DecodeOptions& options, const Cutting& cutting) {
  const Animation animation = open_frames(bytes, options);
  std::vector<Part> parts = cutting.all_frames ? list_frames(animation) : std::vector<Part>(1);
  if (parts.size() * animation.size.area() > kMostPixels)
    throw Error("its {} frames have more than the limit of {} pixels in all", parts.size(),
                kMostPixels);
  if (cutting.grid) parts = cut_into_cells(parts, animation, *cutting.grid, cutting);
  if (parts.size() > kMostParts)
    throw Error("it would make more than the limit of {} pictures", kMostParts);

  std::map<int, int> uses;
  for (const Part& part : parts) ++uses[part.frame];
  const auto frames = std::make_shared<FrameStore>(cutting.all_frames, uses),
             masks = std::make_shared<FrameStore>(cutting.all_frames, uses);
  for (Part& part : parts) {
    part.is_first = &part == parts.data();
    part.frames = frames;
    part.mask_frames = masks;
  }
  return parts;
}

Picture load_part(const Part& part, const ReadBytes& read, const DecodeOptions& options) {
  if (!part.failure.empty()) throw Error("{}", part.failure);
  Picture picture = cut_out(*part.frames->take(part.frame, read, options), part);
  if (!part.is_first) picture.warnings.clear();
  append(picture.warnings, part.warnings);
  options.admit(picture.size().width, picture.size().height);
  return picture;
}

Picture load_mask_part(const Part& part, const ReadBytes& read, const DecodeOptions& options) {
  const std::shared_ptr<const Picture> mask = part.mask_frames->take(part.frame, read, options);
  return part.cell && mask->size() == part.cell->size() ? *mask : cut_out(*mask, part);
}

}  // namespace palkiln
