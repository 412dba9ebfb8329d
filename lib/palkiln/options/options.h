#pragma once

// An option is described once, and bound to a field of its job. The command line, the project file,
// the build cache and the manual page all work from that description. Only what users type goes by
// an option's name; code reaches an option through its field.

#include <algorithm>
#include <any>
#include <deque>
#include <functional>
#include <memory>

#include "palkiln/base/warning.h"
#include "palkiln/options/named_ranges.h"
#include "palkiln/options/syntax.h"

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
  /// Where in a project file the option may be set, besides the job's own table.
  enum class Reach {
    kTable,
    kLighting,  ///< In the [[colormap]] whose light a preview or a comparison shows.
    kProject,   ///< In that [[colormap]], and at the top of the file.
  };

  std::string name;  ///< Without dashes.
  Kind kind = Kind::kText;
  std::string value_name;
  std::string help;
  const void* field = nullptr;
  /// Checks a value and puts it into the field, or throws UsageError. A flag takes "true" or
  /// "false".
  std::function<void(std::string_view)> set;
  /// Reads the field back as text for `set`: nothing if it has no value, and several values for an
  /// option that repeats.
  std::function<std::vector<std::string>()> get;
  std::vector<std::string> initial;  ///< What `get` gave when the field was bound.
  std::string default_value;         ///< For help.
  std::vector<std::string> choices;
  std::string group;  ///< The heading under which help lists it.
  char letter = 0;
  Reach reach = Reach::kTable;
  bool is_positional = false;
  bool is_required = false;
  bool is_common = false;  ///< Help lists it first.
  bool repeats = false;
  /// Its value may use the names of ranges, so it is set after the options that choose the palette.
  bool holds_ranges = false;
  /// Its ranges are indices of an earlier palette, so they are never renumbered.
  bool holds_old_indices = false;
  bool is_definition = false;  ///< Other options use what it defines, so it is set before them.
  bool accumulates = false;    ///< A later setting adds to the earlier ones.
  /// False if a build tracks the option's effect instead of its text: for `--palette`, the colours
  /// and not the path.
  bool is_in_fingerprint = true;
  const char* environment = nullptr;  ///< A variable that gives the value if nothing else does.
  bool is_set = false;
  bool is_given = false;  ///< It was set for this job, and not inherited.
  /// How many of the values from `get` were inherited. They come first.
  std::size_t inherited_values = 0;

  bool is_path() const { return kind >= Kind::kInput; }
  /// The arguments that give the present value, as "--name=value" or "--flag".
  std::vector<std::string> arguments() const;
  /// Has help show the present value as the default.
  Option& show_default();
};

/// Values for one option, as a user wrote them.
struct Setting {
  std::string name;
  std::vector<std::string> values;
  std::string where;  ///< For errors: "--trim", or "line 7: trim".
  /// It applies to many jobs, as a key at the top of a project file does.
  bool is_inherited = false;
};
using Settings = std::vector<Setting>;

/// Options, each bound to a field that must outlive the list. Copies share their options.
class OptionList {
 public:
  /// Options added from now on go under this heading.
  void begin_group(std::string heading) { shared_->group = std::move(heading); }

  Option& add(Option option);

  /// `field` is a Value, or an optional one.
  template <class Field, class Value>
  Option& add(std::string name, Field& field, const Syntax<Value>& syntax, std::string help) {
    const auto get = [&field, spell = syntax.spell] {
      const std::optional<Value> value = field;
      const std::string text = value ? spell(*value) : "";
      return text.empty() ? std::vector<std::string>() : std::vector{text};
    };
    Option& option = add(
        {std::move(name), Option::Kind::kText, syntax.value_name, std::move(help), &field,
         [&field, parse = parser_of(syntax)](std::string_view text) { field = parse(text); }, get});
    option.holds_ranges = syntax.holds_ranges;
    return option;
  }

  /// An option that may be repeated. Each use adds to `field`.
  template <class Value>
  Option& add_each(std::string name, std::vector<Value>& field, const Syntax<Value>& syntax,
                   std::string help) {
    const auto set = [&field, parse = parser_of(syntax)](std::string_view text) {
      field.push_back(parse(text));
    };
    const auto get = [&field, spell = syntax.spell] {
      std::vector<std::string> texts(field.size());
      std::ranges::transform(field, texts.begin(), spell);
      return texts;
    };
    Option& option = add({std::move(name), Option::Kind::kText, syntax.value_name, std::move(help),
                          &field, set, get});
    option.repeats = true;
    option.holds_ranges = syntax.holds_ranges;
    return option;
  }

  Option& flag(std::string name, bool& field, std::string help);
  Option& integer(std::string name, int& field, int least, int most, std::string help);
  Option& integer(std::string name, std::optional<int>& field, int least, int most,
                  std::string help);
  Option& number(std::string name, double& field, double least, double most, std::string help);
  Option& number(std::string name, std::optional<double>& field, double least, double most,
                 std::string help);
  Option& text(std::string name, std::string value_name, std::string& field, std::string help);
  Option& input(std::string name, Path& field, std::string help);
  Option& palette(std::string name, Path& field, std::string help);
  /// `-o`, which is required unless the caller says otherwise.
  Option& output(std::string value_name, Path& field, std::string help);
  /// The files, folders and globs that stand without a flag.
  Option& inputs(std::vector<Path>& field, std::string help);
  /// Files, folders and globs after a flag.
  Option& inputs(std::string name, std::vector<Path>& field, std::string help);
  Option& choice(std::string name, std::string& field, std::vector<std::string> choices,
                 std::string help);

  template <class Field, class Value, std::size_t kCount>
  Option& choice(std::string name, Field& field, const std::array<Named<Value>, kCount>& names,
                 std::string help) {
    std::vector<std::string> words;
    for (const Named<Value>& row : names) words.emplace_back(row.name);
    const Syntax<Value> syntax{
        "NAME",
        [words, &names](std::string_view text) { return names[parse_choice(text, words)].value; },
        [&names](Value value) { return std::string(name_of(value, names)); }};
    Option& option = add(std::move(name), field, syntax, std::move(help));
    option.choices = words;
    return option.show_default();
  }

  /// Adds `--range`. The other options of this list then accept the names that it defines.
  void define_ranges();
  std::shared_ptr<RangeNames> names() const { return shared_->names; }

  /// Lets code that knows nothing of the job reach one of its structs by type, with `part`.
  template <class Part>
  void share(Part& part) {
    shared_->parts.emplace_back(&part);
  }

  /// The struct of this type that was given to `share`; null if there is none.
  template <class Part>
  Part* part() const {
    for (const std::any& any : shared_->parts) {
      if (Part* const* found = std::any_cast<Part*>(&any)) return *found;
    }
    return nullptr;
  }

  /// The options that are bound to `fields`, or to anything inside them.
  template <class... Fields>
  std::vector<Option*> within(const Fields&... fields) const {
    std::vector<Option*> found;
    (collect(&fields, &fields + 1, found), ...);
    return found;
  }

  /// The option that is bound to `field`. Requires that there is one.
  template <class Field>
  Option& of(const Field& field) const {
    return *within(field).at(0);
  }

  /// The option that a user means by `name`; null if there is none.
  Option* find(std::string_view name) const;

  /// Sets the options from layers of settings, lowest first. Each option takes its last setting, or
  /// else its environment variable; an option that `is_definition` or `accumulates` takes all of
  /// its settings. Settings for options that the list lacks are passed over. Throws UsageError.
  void apply(const Settings& settings) const;

  /// Like `apply`, but without reading the palette. A value that needs the palette's range names is
  /// passed over.
  void apply_provisionally(const Settings& settings) const;

  /// The options that have been set, as settings that another list can `apply`.
  Settings settings() const;

  /// A hash of the values that decide a job's outputs. Paths count as seen from `folder`.
  std::string fingerprint(const Path& folder) const;

  /// Declares that the options within `fields` have no effect while `is_idle` holds.
  /// `circumstance` ends the sentence "--name does nothing ...".
  template <class... Fields>
  void idle_if(Message circumstance, std::function<bool()> is_idle, const Fields&... fields) {
    shared_->idle_rules.push_back({within(fields...), std::move(circumstance), std::move(is_idle)});
  }

  /// Why `option` has no effect as things stand; empty if it has one.
  Message why_idle(const Option& option) const;

  /// A warning for each option that was given and has no effect.
  Warnings idle_warnings() const;

  auto begin() const { return shared_->options.begin(); }
  auto end() const { return shared_->options.end(); }

 private:
  struct IdleRule {
    std::vector<Option*> options;
    Message circumstance;
    std::function<bool()> holds;
  };

  struct Shared {
    std::deque<Option> options;  // A deque, so that the references handed out stay good.
    std::shared_ptr<RangeNames> names = std::make_shared<RangeNames>();
    std::vector<IdleRule> idle_rules;
    std::vector<std::any> parts;
    std::string group = "Options";
  };

  void collect(const void* first, const void* last, std::vector<Option*>& found) const;

  template <class Value>
  std::function<Value(std::string_view)> parser_of(const Syntax<Value>& syntax) const {
    if (!syntax.holds_ranges) return syntax.parse;
    return
        [parse = syntax.parse, keyword = syntax.keyword, known = names()](std::string_view text) {
          return parse(text == keyword ? std::string(text) : expand_names(text, *known));
        };
  }

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

}  // namespace palkiln
