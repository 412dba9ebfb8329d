// palkiln-floor IN OUT: the least that any converter must do to a folder of 8-bit RGBA PNGs. It
// reads and inflates each, and writes one byte a pixel, on every core. It trusts its input.

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <libdeflate.h>

namespace {

namespace fs = std::filesystem;

std::size_t big_endian(const char* bytes) {
  std::size_t value = 0;
  for (int i = 0; i < 4; ++i) value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return value;
}

void require(bool succeeded) {
  if (!succeeded) std::abort();
}

void work(const std::vector<fs::path>& paths, std::atomic<std::size_t>& next, const fs::path& out) {
  libdeflate_decompressor* inflater = libdeflate_alloc_decompressor();
  std::string file;
  std::string stream;
  std::string rows;
  for (std::size_t i = next++; i < paths.size(); i = next++) {
    file.resize(fs::file_size(paths[i]));
    std::FILE* source = std::fopen(paths[i].c_str(), "rb");
    require(source != nullptr && std::fread(file.data(), file.size(), 1, source) == 1);
    std::fclose(source);

    stream.clear();
    for (std::size_t at = 8; at < file.size(); at += 12 + big_endian(&file[at])) {
      if (file.compare(at + 4, 4, "IDAT") == 0) stream.append(file, at + 8, big_endian(&file[at]));
    }
    const std::size_t width = big_endian(&file[16]);
    const std::size_t height = big_endian(&file[20]);
    rows.resize((4 * width + 1) * height);
    require(libdeflate_zlib_decompress(inflater, stream.data(), stream.size(), rows.data(),
                                       rows.size(), nullptr) == LIBDEFLATE_SUCCESS);

    std::FILE* target = std::fopen((out / paths[i].stem()).c_str(), "wb");
    require(target != nullptr && std::setvbuf(target, nullptr, _IONBF, 0) == 0);
    require(std::fwrite(rows.data(), width * height, 1, target) == 1);
    std::fclose(target);
  }
  libdeflate_free_decompressor(inflater);
}

}  // namespace

int main(int argc, char** argv) {
  require(argc == 3);
  const std::vector<fs::path> paths(fs::directory_iterator(argv[1]), {});
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(std::thread::hardware_concurrency());
  for (std::jthread& thread : threads) thread = std::jthread([&] { work(paths, next, argv[2]); });
}
