#include "palkiln/formats/zip.h"

#include <algorithm>
#include <memory>

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include "palkiln/base/checksum.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/zlib.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

// Bytes in memory, as the file that minizip expects.
struct MemoryFile {
  ByteView content;
  Bytes written;  // Once anything has been written, `content` views this.
  std::size_t position = 0;

  zlib_filefunc64_def functions() {
    static constexpr auto kFile = [](void* file) -> MemoryFile& {
      return *static_cast<MemoryFile*>(file);
    };
    return {
        [](void* self, const void*, int) { return self; },
        [](void* self, void*, void* out, uLong count) {
          return kFile(self).read(static_cast<std::uint8_t*>(out), count);
        },
        [](void* self, void*, const void* in, uLong count) {
          return kFile(self).write(static_cast<const std::uint8_t*>(in), count);
        },
        [](void* self, void*) -> ZPOS64_T { return kFile(self).position; },
        [](void* self, void*, ZPOS64_T offset, int from) { return kFile(self).seek(offset, from); },
        [](void*, void*) { return 0; },
        [](void*, void*) { return 0; },
        this};
  }

  uLong read(std::uint8_t* out, std::size_t count) {
    count = std::min(count, content.size() - position);
    std::copy_n(content.subspan(position).begin(), count, out);
    position += count;
    return count;
  }

  uLong write(const std::uint8_t* in, std::size_t count) {
    written.resize(std::max(written.size(), position + count));
    std::copy_n(in, count, written.data() + position);
    position += count;
    content = written;
    return count;
  }

  long seek(ZPOS64_T offset, int from) {
    offset += from == ZLIB_FILEFUNC_SEEK_CUR   ? position
              : from == ZLIB_FILEFUNC_SEEK_END ? content.size()
                                               : 0;
    if (offset > content.size()) return -1;
    position = offset;
    return 0;
  }
};

auto open_for_reading(MemoryFile& memory) {
  zlib_filefunc64_def functions = memory.functions();
  std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen2_64("", &functions), unzClose);
  if (!zip) throw Error("the zip archive has no directory; is it cut short?");
  return zip;
}

}  // namespace

std::vector<ZipEntry> list_zip(ByteView archive, ZipFolders folders) {
  MemoryFile memory{archive};
  const auto zip = open_for_reading(memory);
  std::vector<ZipEntry> entries;
  unz_global_info64 whole{};
  unzGetGlobalInfo64(zip.get(), &whole);
  std::string name(1 << 16, '\0');
  for (std::uint64_t i = 0; i < whole.number_entry; ++i) {
    unz_file_info64 info{};
    unz64_file_pos position{};
    if ((i == 0 ? unzGoToFirstFile(zip.get()) : unzGoToNextFile(zip.get())) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip.get(), &info, name.data(), name.size(), nullptr, 0, nullptr,
                                0) != UNZ_OK ||
        unzGetFilePos64(zip.get(), &position) != UNZ_OK)
      throw Error("the zip archive's directory is damaged");
    ZipEntry entry{name.substr(0, info.size_filename), info.uncompressed_size,
                   position.pos_in_zip_directory, position.num_of_file};
    std::ranges::replace(entry.name, '\\', '/');
    if (folders == ZipFolders::kListed || !entry.name.ends_with('/'))
      entries.push_back(std::move(entry));
  }
  return entries;
}

bool zip_has(ByteView bytes, std::string_view name) try {
  return is_zip(bytes) && std::ranges::count(list_zip(bytes), name, &ZipEntry::name) != 0;
} catch (const Error&) {
  return false;
}

Bytes read_zip_entry(ByteView archive, const ZipEntry& entry, std::size_t limit) {
  if (entry.size > limit)
    throw Error("{} would unpack to more than the limit of {} MiB", excerpt(entry.name),
                limit >> 20);
  MemoryFile memory{archive};
  const auto zip = open_for_reading(memory);
  const unz64_file_pos position{entry.position, entry.number};
  if (entry.size / kMaxInflation <= archive.size() &&
      unzGoToFilePos64(zip.get(), &position) == UNZ_OK && unzOpenCurrentFile(zip.get()) == UNZ_OK) {
    Bytes bytes(entry.size);
    const int count = bytes.empty() ? 0 : unzReadCurrentFile(zip.get(), bytes.data(), bytes.size());
    if (unzCloseCurrentFile(zip.get()) == UNZ_OK && count == std::ssize(bytes)) return bytes;
  }
  throw Error(
      "{} cannot be unpacked: it is damaged, encrypted, or packed in another way than deflate",
      excerpt(entry.name));
}

Bytes encode_zip(std::span<const ZipFile> files) {
  MemoryFile memory;
  zlib_filefunc64_def functions = memory.functions();
  zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
  bool is_whole = zip != nullptr;
  for (const ZipFile& file : files) {
    // Deflated by the library that our PNGs use, and then put in without zlib's header and
    // checksum.
    const Bytes stream = deflate(file.bytes);
    zip_fileinfo info{.dosDate = 0x210000};  // The first day of 1980.
    // A name is taken for one in DOS's code page: by Windows unless it is flagged as UTF-8, and by
    // unzip unless its entry was made on Unix, and so has permissions.
    constexpr uLong kIsUtf8 = 1 << 11, kMadeOnUnix = 3 << 8 | 20;
    const bool is_ascii = std::ranges::all_of(file.name, [](unsigned char c) { return c < 0x80; });
    if (!is_ascii) info.external_fa = (file.name.ends_with('/') ? 040755UL : 0100644UL) << 16;
    is_whole = is_whole &&
               zipOpenNewFileInZip4(zip, file.name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                    Z_DEFLATED, Z_DEFAULT_COMPRESSION, 1, -MAX_WBITS, DEF_MEM_LEVEL,
                                    Z_DEFAULT_STRATEGY, nullptr, 0, is_ascii ? 0 : kMadeOnUnix,
                                    is_ascii ? 0 : kIsUtf8) == ZIP_OK &&
               zipWriteInFileInZip(zip, &stream[2], stream.size() - 6) == ZIP_OK &&
               zipCloseFileInZipRaw(zip, file.bytes.size(), crc32(file.bytes)) == ZIP_OK;
  }
  if (zipClose(zip, nullptr) != ZIP_OK || !is_whole)
    throw Error("the zip archive could not be made");
  return std::move(memory.written);
}

}  // namespace palkiln
