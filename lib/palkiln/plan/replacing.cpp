#include "palkiln/plan/replacing.h"

#include "palkiln/base/checksum.h"
#include "palkiln/formats/provenance.h"

namespace palkiln {

Warning keep_copy(const Path& file, const Path& folder, std::string_view why) {
  return in_context(file.generic_string(), [&] {
    const Bytes old = read_file(file);
    const Path copy =
        folder / ".palkiln" / "replaced" / content_hash(old).substr(0, 8) / file.filename();
    in_context("keeping a copy of it as " + copy.generic_string(),
               [&] { write_file_atomically(copy, old); });
    return Warning{
        Warning::Kind::kChanged,
        fmt::format("it replaced a file that {}, which is kept as {}", why, copy.generic_string()),
        file.generic_string()};
  });
}

void spare_old_picture(const Step& step, const OutputFile& file, WarningList& warnings) {
  if (step.risk == Step::Risk::kNone || !file_status(file.path).value_or(FileStatus{}).is_regular)
    return;
  const Bytes old = in_context(file.path.generic_string(), [&] { return read_file(file.path); });
  if (old == file.bytes || old.empty()) return;
  const Maker maker = maker_of(old);
  const bool is_among_inputs = step.risk == Step::Risk::kAmongInputs;
  if (maker == Maker::kSomeoneElse ||
      (maker == Maker::kUnknown && step.risk != Step::Risk::kUnnamed)) {
    warnings.push_back(
        keep_copy(file.path, file.path.parent_path(),
                  maker == Maker::kUnknown ? "may not be palkiln's" : "palkiln did not write"));
  } else if (is_among_inputs) {
    warnings.push_back({Warning::Kind::kChanged,
                        "it replaced an earlier output of palkiln that lay among the inputs",
                        file.path.generic_string()});
  }
}

}  // namespace palkiln
