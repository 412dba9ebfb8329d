#include "palkiln/project/table_reader.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/toml.h"
#include "palkiln/jobs/job_kinds.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/process.h"

namespace palkiln {
namespace {

using Type = TomlValue::Type;

}  // namespace

void reject_key(const TomlValue& value, std::string_view where,
                const std::vector<std::string>& keys) {
  std::vector<std::string> homes;
  for (const std::string& kind : job_kinds()) {
    if (make_job(kind).options.find(value.key) != nullptr) homes.push_back("[[" + kind + "]]");
  }
  throw Error("line {}: there is no key \"{}\" {}; the nearest is \"{}\"{}", value.line,
              excerpt(value.key), where, nearest_word(value.key, keys),
              homes.empty() ? "" : ", and this one belongs in " + join_choices(homes));
}

TableReader::TableReader(const std::string& kind, int line, Path folder,
                         std::span<const TomlValue> ranges)
    : job_(make_job(kind)), folder_(std::move(folder)), table_{kind, line} {
  if (job_.options.find("range") == nullptr) return;
  const Option& option = *job_.options.find("range");
  for (const TomlValue& range : ranges) {
    set({Type::kString, range.line, option.name, range.key + '=' + spell_value(option, range)},
        Option::Source::kInherited);
  }
}

void TableReader::set(std::span<const TomlValue> values) {
  for (const bool defines : {true, false}) {
    for (const TomlValue& value : values) {
      const Option* option = job_.options.find(value.key);
      if ((option != nullptr && option->is_definition) == defines)
        set(value, Option::Source::kGiven);
    }
  }
}

void TableReader::set_defaults(std::span<const TomlValue> values) {
  for (const TomlValue& value : values) {
    const Option* option = job_.options.find(value.key);
    if (option != nullptr && option->source == Option::Source::kDefault)
      set(value, Option::Source::kInherited);
  }
}

void TableReader::set(const TomlValue& value, Option::Source from) {
  Option* option = job_.options.find(value.key);
  if (option == nullptr) {
    std::vector<std::string> keys;
    for (const Option& known : job_.options) keys.push_back(known.name);
    reject_key(value, "in [[" + table_.kind + "]]", keys);
  }
  for (const TomlValue& item : option->repeats ? one_or_many(value) : std::span(&value, 1)) {
    try {
      option->set(resolved(*option, spell_value(*option, item)), from);
    } catch (const UsageError& error) {
      throw Error("line {}: {}: {}", item.line, value.key, error.what());
    }
  }
}

ProjectTable TableReader::finish() {
  for (Option& option : job_.options) {
    if (option.source != Option::Source::kDefault) continue;
    if (option.is_required || option.name == "output") {
      throw Error("line {}: [[{}]] needs the key \"{}\"", table_.line, table_.kind, option.name);
    }
    option.inherit_from_environment();
    for (const std::string& value : option.is_path() ? option.get() : std::vector<std::string>())
      table_.sources.emplace_back(value);
  }
  if (job_.further_sources) append(table_.sources, job_.further_sources());
  table_.job = job_;
  return table_;
}

// A value as its option takes it: a path in the file starts from the project's folder.
std::string TableReader::resolved(const Option& option, const std::string& text) {
  if (!option.is_path() || text.empty()) return text;
  if (is_standard_stream(text))
    throw UsageError("a project has no standard input or output; name a file");
  if (text != printable(text))
    throw UsageError(
        "the path has a control character, as \\t in double quotes makes one; write / between its "
        "parts");
  // A backslash is a separator on every system, unless a file really has one in its name.
  const bool is_literal = file_status(folder_ / text).has_value();
  const Path path =
      (folder_ / expand_home(is_literal ? text : with_slashes(text))).lexically_normal();
  if (option.kind != Option::Kind::kOutput) table_.sources.push_back(path);
  if (option.kind == Option::Kind::kOutput)
    table_.outputs.insert(option.name == "output" ? table_.outputs.begin() : table_.outputs.end(),
                          path);
  const bool is_built_in = option.kind == Option::Kind::kPalette &&
                           std::ranges::count(built_in_palette_names(), text) != 0 &&
                           (!file_status(path) || is_folder(path));
  return is_built_in ? text : path.generic_string();
}

}  // namespace palkiln
