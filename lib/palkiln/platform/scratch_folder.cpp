#include "palkiln/platform/scratch_folder.h"

#include <uv.h>

#include "palkiln/values.h"

namespace palkiln {

ScratchFolder::ScratchFolder() {
  std::error_code ignored;  // Making the folder then fails, and says why.
  const Path pattern = std::filesystem::temp_directory_path(ignored) / "palkiln-XXXXXX";
  uv_fs_t request;
  const int status = uv_fs_mkdtemp(nullptr, &request, pattern.string().c_str(), nullptr);
  if (status == 0) path_ = request.path;
  uv_fs_req_cleanup(&request);
  if (status < 0)
    throw Error("cannot make a folder in {}: {}", pattern.parent_path().string(),
                uv_strerror(status));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace palkiln
