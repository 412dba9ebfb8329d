#include "palkiln/options/job_text.h"

#include <fmt/format.h>

#include "palkiln/base/lists.h"
#include "palkiln/base/path.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/toml.h"
#include "palkiln/platform/shell.h"

namespace palkiln {
namespace {

using Kind = Option::Kind;

// A path that starts with "-" or "~" gets "./" before it, or it would be read as an option or as
// the home folder.
std::vector<std::string> values_of(const Option& option) {
  std::vector<std::string> values = option.get();
  for (std::string& value : values) {
    if (option.is_path() && !is_standard_stream(value) && value.find_first_of("-~") == 0)
      value.insert(0, "./");
  }
  return values;
}

std::vector<std::string> words_for(const Option& option, const std::string& value) {
  if (option.is_positional) return {value};
  const std::string flag = "--" + option.name;
  if (option.kind == Kind::kFlag) return {flag};
  if (value.starts_with('-')) return {flag + '=' + value};
  return {option.letter != 0 ? std::string{'-', option.letter} : flag, value};
}

std::string toml_line(const Option& option) {
  const bool is_text = option.kind == Kind::kText || option.is_path();
  std::vector<std::string> values = values_of(option);
  std::string_view remark;
  for (std::string& value : values) {
    if (option.is_path() && is_standard_stream(value)) {
      value = "picture.png";
      remark = "  # What came on standard input, saved as a file.";
    }
    if (is_text) value = toml_string(value);
  }
  const std::string list = join(values, ", ");
  return fmt::format("{} = {}{}\n", option.name, option.repeats ? '[' + list + ']' : list, remark);
}

}  // namespace

JobText spell_job(std::string_view kind, const OptionList& options,
                  const std::vector<Option*>& stated) {
  std::vector<std::string> words = {"palkiln", std::string(kind)};
  std::string table = fmt::format("[[{}]]\n", kind);
  for (const Option& option : options) {
    const bool matters = option.get() != option.initial && options.why_idle(option).empty();
    if (!matters && std::ranges::count(stated, &option) == 0) continue;
    for (const std::string& value : values_of(option)) append(words, words_for(option, value));
    table += toml_line(option);
  }
  return {shell_line(words), table};
}

}  // namespace palkiln
