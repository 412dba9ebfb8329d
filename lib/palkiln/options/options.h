#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "palkiln/base/warning.h"
#include "palkiln/options/named_ranges.h"
#include "palkiln/options/syntax.h"

namespace palkiln {

// An option is described once. The command line, the project file, the build cache, the viewer and
// the manual page all work from that description.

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

  /// Where the value came from.
  enum class Source {
    kDefault,
    kInherited,  ///< From the environment or the top of a project, which speak for many jobs.
    kGiven,
  };

  std::string name;  ///< Without dashes.
  Kind kind = Kind::kText;
  std::string value_name;
  std::string help;

  /// Checks a value and puts it into the bound variable. A flag takes "true" or "false".
  std::function<void(std::string_view)> store;

  /// Reads the bound variable back as text for `set`: nothing if it has no value, and several
  /// values for an option that repeats.
  std::function<std::vector<std::string>()> get;

  std::vector<std::string> initial;  ///< What `get` gave when the variable was bound.
  std::string default_value;         ///< For help.
  std::vector<std::string> choices;
  std::string group;  ///< The heading under which help lists it.
  char letter = 0;
  bool is_positional = false;
  bool is_required = false;
  bool repeats = false;
  bool is_definition = false;  ///< Other options use what it defines, so it is set before them.
  const char* environment = nullptr;  ///< A variable that gives the value if nothing else does.
  Source source = Source::kDefault;

  /// Throws UsageError if the value is not valid.
  void set(std::string_view text, Source from = Source::kGiven) {
    store(text);
    source = from;
  }

  /// Takes the value of `environment`, if there is one.
  void inherit_from_environment();

  bool is_path() const { return kind >= Kind::kInput; }

  /// The arguments that give the present value, as "--name=value" or "--flag".
  std::vector<std::string> arguments() const;

  /// Has help show the present value as the default.
  Option& show_default();
};

/// Options, each bound to a variable that must outlive the list. Copies share their options.
class OptionList {
 public:
  /// Options added from now on go under this heading.
  void begin_group(std::string heading) { group_ = std::move(heading); }

  Option& add(Option option);

  /// `target` is a Value, or an optional one.
  template <class Target, class Value>
  Option& add(std::string name, Target& target, const Syntax<Value>& syntax, std::string help) {
    const auto get = [&target, spell = syntax.spell] {
      const std::optional<Value> value = target;
      const std::string text = value ? spell(*value) : "";
      return text.empty() ? std::vector<std::string>() : std::vector{text};
    };
    return add(
        {std::move(name), Option::Kind::kText, syntax.value_name, std::move(help),
         [&target, parse = parser_of(syntax)](std::string_view text) { target = parse(text); },
         get});
  }

  /// An option that may be repeated. Each use adds to `target`.
  template <class Value>
  Option& add_each(std::string name, std::vector<Value>& target, const Syntax<Value>& syntax,
                   std::string help) {
    const auto get = [&target, spell = syntax.spell] {
      std::vector<std::string> texts(target.size());
      std::ranges::transform(target, texts.begin(), spell);
      return texts;
    };
    return add({.name = std::move(name),
                .value_name = syntax.value_name,
                .help = std::move(help),
                .store = [&target, parse = parser_of(syntax)](
                             std::string_view text) { target.push_back(parse(text)); },
                .get = get,
                .repeats = true});
  }

  Option& flag(std::string name, bool& target, std::string help);
  Option& integer(std::string name, int& target, int least, int most, std::string help);
  Option& integer(std::string name, std::optional<int>& target, int least, int most,
                  std::string help);
  Option& number(std::string name, double& target, double least, double most, std::string help);
  Option& number(std::string name, std::optional<double>& target, double least, double most,
                 std::string help);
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
    const Syntax<Value> syntax{
        "NAME",
        [words, &names](std::string_view text) { return names[parse_choice(text, words)].value; },
        [&names](Value value) { return std::string(name_of(value, names)); }};
    Option& option = add(std::move(name), target, syntax, std::move(help));
    option.choices = words;
    return option.show_default();
  }

  /// `--range`, whose names the other options of this list then take.
  void define_ranges();
  const NamedRanges& ranges() const { return *ranges_; }
  std::shared_ptr<const NamedRanges> shared_ranges() const { return ranges_; }

  /// Declares that the options in `names`, which stand between spaces, have no effect while
  /// `is_idle` holds. `circumstance` ends the sentence "--name does nothing ...".
  void idle_if(std::string names, std::string circumstance, std::function<bool()> is_idle);

  /// Overrules the `idle_if`s so far, while `is_needed` holds.
  void needed_if(std::string names, std::function<bool()> is_needed) {
    idle_if(std::move(names), "", std::move(is_needed));
  }

  /// The names of the options so far, between spaces.
  std::string names() const;

  /// The arguments for each option that is not at its default.
  std::vector<std::string> changed_arguments() const;

  /// Why `option` has no effect as things stand; empty if it has one.
  std::string why_idle(const Option& option) const;
  /// A warning for each option that was given and has no effect.
  WarningList idle_warnings() const;

  /// Null if there is none.
  Option* find(std::string_view name) const;

  auto begin() const { return options_->begin(); }
  auto end() const { return options_->end(); }

 private:
  struct IdleRule {
    std::string names;
    std::string circumstance;
    std::function<bool()> holds;
  };

  template <class Value>
  std::function<Value(std::string_view)> parser_of(const Syntax<Value>& syntax) const {
    if (!syntax.holds_ranges) return syntax.parse;
    return [parse = syntax.parse, known = ranges_](std::string_view text) {
      return parse(expand_names(text, *known));
    };
  }

  // A deque, so that the references handed out stay good.
  std::shared_ptr<std::deque<Option>> options_ = std::make_shared<std::deque<Option>>();
  std::shared_ptr<NamedRanges> ranges_ = std::make_shared<NamedRanges>();
  std::vector<IdleRule> idle_rules_;
  std::string group_ = "Options";
};

}  // namespace palkiln
