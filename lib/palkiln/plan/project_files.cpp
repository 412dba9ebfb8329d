#include "palkiln/plan/project_files.h"

#include <algorithm>

#include "palkiln/base/limits.h"
#include "palkiln/formats/toml.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

// Reading a pipe or a device might never finish.
bool is_regular(const Path& path) { return file_status(path).value_or(FileStatus{}).is_regular; }

// A merge's markers or an editor's byte order mark may stand before the signature.
bool has_lock_signature(const Path& path) try {
  return is_regular(path) &&
         as_text(read_file_part(path, 0, 1024)).find(kLockSignature) != std::string_view::npos;
} catch (const Error&) {
  return false;
}

// A table such as [[convert]] has an input or an output. The tables of palettes and recipes have
// neither.
bool has_job_tables(const Path& path) try {
  const auto is_job = [](const TomlValue& table) {
    return table.find("input") != nullptr || table.find("output") != nullptr;
  };
  const TomlValue root = decode_toml(read_file(path, kMaxSmallFileBytes));
  return std::ranges::any_of(root.items, [&](const TomlValue& value) {
    return std::ranges::any_of(one_or_many(value), is_job);
  });
} catch (const Error&) {
  return false;
}

}  // namespace

bool is_project_file(const Path& path) {
  if (!is_regular(path)) return false;
  const bool has_lock = has_lock_signature(lock_of(path));
  if (extension_of(path) != ".toml") return has_lock && has_job_tables(path);
  return has_lock || fold_case(path.filename().string()) == kProjectFileName ||
         has_job_tables(path);
}

bool is_project_lock(const Path& path) {
  return extension_of(path) == ".lock" &&
         (has_lock_signature(path) || is_project_file(Path(path).replace_extension(".toml")));
}

}  // namespace palkiln
