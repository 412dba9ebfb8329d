#include "palkiln/project/project.h"

#include <algorithm>
#include <array>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/names.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/toml.h"
#include "palkiln/jobs/job_kinds.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/process.h"
#include "palkiln/project/table_order.h"

namespace palkiln {
namespace {

using Type = TomlValue::Type;

constexpr auto kDefaultKeys =
    std::to_array<std::string_view>({"palette", "palette-bits", "palette-number", "engine",
                                     "transparent", "exclude", "fullbright", "metric", "dither"});

constexpr auto kTypeNames = std::to_array<Named<Type>>({{"true or false", Type::kBoolean},
                                                        {"a whole number", Type::kInteger},
                                                        {"a number", Type::kNumber},
                                                        {"a string", Type::kString},
                                                        {"a date", Type::kDate},
                                                        {"an array", Type::kArray},
                                                        {"a table", Type::kTable}});

[[noreturn]] void reject_key(const TomlValue& value, std::string_view where,
                             const std::vector<std::string>& keys) {
  std::vector<std::string> homes;
  for (const std::string& kind : job_kinds()) {
    if (make_job(kind).options.find(value.key) != nullptr) homes.push_back("[[" + kind + "]]");
  }
  throw Error("line {}: there is no key \"{}\" {}; the nearest is \"{}\"{}", value.line,
              excerpt(value.key), where, nearest_word(value.key, keys),
              homes.empty() ? "" : ", and this one belongs in " + join_choices(homes));
}

void expect_type(const TomlValue& value, Type expected, bool also_fits = false) {
  if (value.type == expected || also_fits) return;
  throw Error("line {}: {}: found {}; expected {}", value.line, value.key,
              name_of(value.type, kTypeNames), name_of(expected, kTypeNames));
}

// A value as the command line would spell it.
std::string spell(const Option& option, const TomlValue& value) {
  const bool is_number = value.type == Type::kInteger || value.type == Type::kNumber;
  switch (option.kind) {
    case Option::Kind::kFlag: expect_type(value, Type::kBoolean); break;
    case Option::Kind::kInteger: expect_type(value, Type::kInteger); break;
    case Option::Kind::kNumber: expect_type(value, Type::kNumber, is_number); break;
    case Option::Kind::kText:
      if (value.type == Type::kArray) {  // As in origin = [64, 116].
        std::vector<std::string> parts;
        for (const TomlValue& item : value.items) parts.push_back(spell(option, item));
        return join(parts, ",");
      }
      if (option.value_name ==
          color_syntax().value_name) {  // Its digits count, and not their value.
        expect_type(value, Type::kString, value.type == Type::kInteger);
        if (value.is_hex) return fmt::format("{:06x}", to_int(value.text).value_or(-1));
      }
      expect_type(value, Type::kString, is_number);
      break;
    default: expect_type(value, Type::kString);
  }
  return value.text;
}

// Fills a job from a table's keys.
class TableReader {
 public:
  TableReader(const std::string& kind, int line, Path folder)
      : job_(make_job(kind)), folder_(std::move(folder)), table_{kind, line} {}

  void set(const TomlValue& value, Option::Source from = Option::Source::kGiven) {
    Option* option = job_.options.find(value.key);
    if (option == nullptr) {
      std::vector<std::string> keys;
      for (const Option& known : job_.options) keys.push_back(known.name);
      reject_key(value, "in [[" + table_.kind + "]]", keys);
    }
    const bool is_list = option->repeats && value.type == Type::kArray;
    for (const TomlValue& item : is_list ? std::span(value.items) : std::span(&value, 1)) {
      try {
        option->set(resolved(*option, spell(*option, item)), from);
      } catch (const UsageError& error) {
        throw Error("line {}: {}: {}", item.line, value.key, error.what());
      }
    }
  }

  void set_default(const TomlValue& value) {
    const Option* option = job_.options.find(value.key);
    if (option != nullptr && option->source == Option::Source::kDefault)
      set(value, Option::Source::kInherited);
  }

  ProjectTable finish() {
    for (Option& option : job_.options) {
      if (option.source != Option::Source::kDefault) continue;
      if (option.is_required || option.name == "output") {
        throw Error("line {}: [[{}]] needs the key \"{}\"", table_.line, table_.kind, option.name);
      }
      option.inherit_from_environment();
      for (const std::string& value : option.is_path() ? option.get() : std::vector<std::string>())
        table_.sources.emplace_back(value);
    }
    table_.job = job_;
    return table_;
  }

 private:
  // A value as its option takes it: a path in the file starts from the project's folder.
  std::string resolved(const Option& option, const std::string& text) {
    if (!option.is_path() || text.empty()) return text;
    if (is_standard_stream(text))
      throw UsageError("a project has no standard input or output; name a file");
    const Path path = (folder_ / expand_home(text)).lexically_normal();
    if (option.kind != Option::Kind::kOutput) table_.sources.push_back(path);
    if (option.kind == Option::Kind::kOutput)
      table_.outputs.insert(option.name == "output" ? table_.outputs.begin() : table_.outputs.end(),
                            path);
    const bool is_built_in = option.kind == Option::Kind::kPalette &&
                             std::ranges::count(built_in_palette_names(), text) != 0 &&
                             (!file_status(path) || is_folder(path));
    return is_built_in ? text : path.native();
  }

  BoundJob job_;
  Path folder_;
  ProjectTable table_;
};

void check_version(const TomlValue& value) {
  expect_type(value, Type::kInteger);
  if (value.text != "1")
    throw Error("line {}: this is version {} of the format, and this palkiln reads version 1",
                value.line, value.text);
}

ProjectTable read_table(const TomlValue& table, const std::vector<TomlValue>& defaults,
                        const Path& folder) {
  if (table.type != Type::kTable)
    throw Error("line {}: {} must be a table, as in [[{}]]", table.line, table.key, table.key);
  TableReader reader(table.key, table.line, folder);
  for (const TomlValue& value : table.items) reader.set(value);
  for (const TomlValue& value : defaults) reader.set_default(value);
  return reader.finish();
}

}  // namespace

Project parse_project(ByteView bytes, const Path& file) {
  const TomlValue root = decode_toml(bytes);
  const Path folder = file.parent_path();
  const std::vector<std::string> kinds = job_kinds();
  for (const TomlValue& value : root.items) {
    if (value.key == "version") check_version(value);
  }

  std::vector<TomlValue> defaults, tables;
  for (const TomlValue& value : root.items) {
    if (std::ranges::count(kDefaultKeys, value.key) != 0) {
      TableReader("convert", 0, folder).set(value);  // Checks it, even if no table takes it.
      defaults.push_back(value);
    } else if (std::ranges::count(kinds, value.key) != 0) {
      std::ranges::copy(value.type == Type::kArray ? std::span(value.items) : std::span(&value, 1),
                        std::back_inserter(tables));
    } else if (value.key != "version") {
      std::vector<std::string> keys = kinds;
      keys.insert(keys.end(), kDefaultKeys.begin(), kDefaultKeys.end());
      keys.emplace_back("version");
      reject_key(value, "at the top", keys);
    }
  }
  std::ranges::stable_sort(tables, {}, &TomlValue::line);

  Project project{file};
  for (const TomlValue& table : tables)
    project.tables.push_back(read_table(table, defaults, folder));
  project.tables = in_running_order(std::move(project.tables));
  return project;
}

Path project_file_at(const Path& path) {
  return is_folder(path) ? (path / kProjectFileName).lexically_normal() : path;
}

Project load_project(const Path& path) {
  const Path file = project_file_at(path);
  return in_context(file.string(), [&] {
    if (!file_status(file)) throw Error("there is no such file; `palkiln init` writes one");
    return parse_project(read_file(file, kMaxSmallFileBytes), file);
  });
}

}  // namespace palkiln
