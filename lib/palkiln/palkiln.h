// The whole library: core.h, with files, threads, OpenImageIO and projects. This header and the
// three that it includes are the ones that are installed.
//
// Each `save_` function writes atomically: the file is at every moment either the old one or the
// new. If its `format` is empty, the path's extension chooses the format.
#pragma once

#include "palkiln/core.h"

namespace palkiln {

/// As `palette_from_bytes`, for a file or the name of a built-in palette.
Palette open_palette(const std::filesystem::path& path_or_name, std::optional<Engine> engine = {},
                     Warnings* warnings = nullptr);
void save_palette(const std::filesystem::path& path, const Palette& palette,
                  std::string_view format = {});

/// As `image_from_bytes`, for a file.
RgbaImage open_image(const std::filesystem::path& path, const Palette& palette = {},
                     Warnings* warnings = nullptr);
void save_texture(const std::filesystem::path& path, const Texture& texture, const Palette& palette,
                  std::string_view format = {});

/// As `colormap_from_bytes`, for a file.
Colormap open_colormap(const std::filesystem::path& path);
void save_colormap(const std::filesystem::path& path, const Colormap& colormap,
                   const Palette& palette, std::string_view format = {});

/// Writes the result of any function that gives bytes.
void save_bytes(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

/// The flags of `palkiln build`.
struct ProjectOptions {
  bool force = false;  ///< Makes every output, even those that are up to date.
  bool check = false;  ///< Writes nothing, and reports each stale output as an error.
};

struct ProjectResult {
  std::vector<std::filesystem::path> made;  ///< The main output of each step that ran.
  std::vector<std::filesystem::path> removed;
  Warnings warnings;
  std::vector<std::string> errors;  ///< A step that fails stops no other.
};

/// Does what `palkiln build` does. `path` is a project file, or its folder. Throws Error only if
/// that file cannot be read.
ProjectResult build_project(const std::filesystem::path& path, const ProjectOptions& options = {});

// Including this header lends threads and OpenImageIO to the core, as the program starts.
namespace detail {
bool use_system_services();
inline const bool kHasSystemServices = use_system_services();
}  // namespace detail

}  // namespace palkiln
