#pragma once

#include <map>
#include <string>

#include <gtest/gtest.h>

#include "palkiln/platform/files.h"

namespace palkiln {

/// Runs each test with a new, empty working folder.
class InScratchFolder : public testing::Test {
 protected:
  InScratchFolder();
  ~InScratchFolder() override;

 private:
  Path outside_;
  Path folder_;
};

void write_text(const Path& path, std::string_view text);

/// The contents of the files below `folder`, by their names there. Hidden ones are left out.
std::map<std::string, Bytes> files_below(const Path& folder);

}  // namespace palkiln
