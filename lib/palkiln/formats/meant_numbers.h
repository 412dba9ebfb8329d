// The colours of a picture that are meant as numbers, so that no colour space applies to them.
#pragma once

#include <optional>
#include <set>
#include <span>

#include "palkiln/formats/decoding.h"

namespace palkiln {

/// True of a colour that the palette has or once had, and of a hole.
class ExactColors {
 public:
  explicit ExactColors(const DecodeOptions& options);
  bool operator()(Rgba8 color) const;

 private:
  const DecodeOptions* options_;
  std::set<Srgb8> known_;
};

/// True of a colour that stands for holes: `--color-key`, or the palette's own loud key. On a
/// backdrop of that, it is also true of what a lossy save has made of it.
class KeyColors {
 public:
  KeyColors(const DecodeOptions& options, std::span<const Rgba8> pixels);
  bool operator()(Rgba8 color) const;

 private:
  std::optional<Srgb8> given_, palettes_, backdrop_;
};

/// Gives `converted` back the keys that `stored`, the same picture as its file has it, shows.
void restore_keys(std::span<const Rgba8> stored, std::span<Rgba8> converted,
                  const DecodeOptions& options);

/// True if most of what shows of a picture has exactly the palette's colours, or if it is indexed
/// and most of its own palette has. Its colour space is then only a paint program's habit.
bool is_painted_by_number(const Picture& picture, const DecodeOptions& options);

}  // namespace palkiln
