#include "support/scratch.h"

#include <filesystem>

namespace palkiln {

namespace fs = std::filesystem;

InScratchFolder::InScratchFolder() : outside_(fs::current_path()) {
  const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
  folder_ = outside_ / "scratch" / test->test_suite_name() / test->name();
  fs::remove_all(folder_);
  fs::create_directories(folder_);
  fs::current_path(folder_);
}

InScratchFolder::~InScratchFolder() {
  fs::current_path(outside_);
  fs::remove_all(folder_);
}

void write_text(const Path& path, std::string_view text) {
  write_file_atomically(path, as_bytes(text));
}

std::map<std::string, Bytes> files_below(const Path& folder) {
  std::map<std::string, Bytes> files;
  if (!is_folder(folder)) return files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder).generic_string();
    if (entry.is_regular_file() && ("/" + name).find("/.") == std::string::npos)
      files[name] = read_file(entry.path());
  }
  return files;
}

}  // namespace palkiln
