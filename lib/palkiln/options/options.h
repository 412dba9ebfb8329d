// An option is described once, here, and the command line, the project file and the manual page
// are all made from that description.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/names.h"
#include "palkiln/color/srgb.h"
#include "palkiln/image/raster.h"
#include "palkiln/platform/files.h"

namespace palkiln {

struct Option {
  enum class Kind {
    kFlag,
    kInteger,
    kNumber,
    kText,
    kInput,    ///< A path that is read.
    kOutput,   ///< A path that is written.
    kPalette,  ///< An input, or a built-in palette's name.
  };

  std::string name;  ///< Without dashes.
  Kind kind = Kind::kText;
  std::string value_name;
  std::string help;
  /// Checks a value and stores it. A flag takes "true" or "false". Throws UsageError.
  std::function<void(std::string_view)> set;

  std::string default_value;
  std::vector<std::string> choices;
  std::string group;  ///< The heading under which help lists it.
  char letter = 0;
  bool is_positional = false;
  bool is_required = false;
  bool repeats = false;
  const char* environment = nullptr;  ///< A variable that gives the value if nothing else does.
};

// Readers for values. Each throws a UsageError that says what it expected.
int parse_integer(std::string_view text, int least, int most);
double parse_number(std::string_view text, double least, double most);
Srgb8 parse_color(std::string_view text);
/// "WxH".
Size parse_size(std::string_view text);
/// The position of `text` among `choices`, in either case.
std::size_t parse_choice(std::string_view text, std::span<const std::string> choices);

/// Options, each bound to a variable that must outlive the list. What a variable holds when it is
/// bound is shown as the default.
class OptionList {
 public:
  /// Options added from now on go under this heading.
  void begin_group(std::string heading) { group_ = std::move(heading); }

  /// Options added from now on also note in `words` what they are set to, as arguments. Null stops
  /// that.
  void record_in(std::vector<std::string>* words) { record_ = words; }

  Option& add(Option option);
  Option& flag(std::string name, bool& target, std::string help);
  Option& integer(std::string name, int& target, int least, int most, std::string help);
  Option& integer(std::string name, std::optional<int>& target, int least, int most,
                  std::string help);
  Option& number(std::string name, double& target, double least, double most, std::string help);
  Option& text(std::string name, std::string value_name, std::string& target, std::string help);
  Option& input(std::string name, Path& target, std::string help);
  Option& palette(std::string name, Path& target, std::string help);
  /// `-o`, which is required unless the caller says otherwise.
  Option& output(std::string value_name, Path& target, std::string help);
  /// Files, folders and globs. They stand without a flag if `name` is "input".
  Option& inputs(std::string name, std::vector<Path>& target, std::string help);
  Option& choice(std::string name, std::string& target, std::vector<std::string> choices,
                 std::string help);

  template <class Target, class Value, std::size_t kCount>
  Option& choice(std::string name, Target& target, const std::array<Named<Value>, kCount>& names,
                 std::string help) {
    std::vector<std::string> words;
    for (const Named<Value>& row : names) words.emplace_back(row.name);
    Option& option = parsed(
        std::move(name), "NAME", target,
        [words, &names](std::string_view text) { return names[parse_choice(text, words)].value; },
        std::move(help));
    option.choices = words;
    if constexpr (std::is_same_v<Target, Value>) option.default_value = name_of(target, names);
    return option;
  }

  /// An option whose value is `parse(text)`.
  template <class Target, class Parse>
  Option& parsed(std::string name, std::string value_name, Target& target, Parse parse,
                 std::string help) {
    return add({std::move(name), Option::Kind::kText, std::move(value_name), std::move(help),
                [&target, parse](std::string_view text) { target = parse(text); }});
  }

  /// Null if there is none.
  const Option* find(std::string_view name) const;
  auto begin() const { return options_.begin(); }
  auto end() const { return options_.end(); }

 private:
  std::deque<Option> options_;  // A deque, so that the references handed out stay good.
  std::string group_ = "Options";
  std::vector<std::string>* record_ = nullptr;
};

}  // namespace palkiln
