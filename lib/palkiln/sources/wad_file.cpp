#include "palkiln/sources/wad_file.h"

#include "palkiln/platform/files.h"

namespace palkiln {

WadReader open_wad(const Path& path) {
  return WadReader([path](std::uint64_t offset, std::size_t count) {
    return read_file_part(path, offset, count);
  });
}

}  // namespace palkiln
