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
#include "palkiln/project/rules.h"
#include "palkiln/project/table_order.h"
#include "palkiln/project/table_reader.h"

namespace palkiln {
namespace {

using Type = TomlValue::Type;

constexpr auto kDefaultKeys =
    std::to_array<std::string_view>({"palette", "palette-bits", "palette-number", "engine",
                                     "transparent", "exclude", "fullbright", "metric", "dither"});

// The keys of a [[colormap]] that say nothing of how it lights.
constexpr std::string_view kNotLighting =
    "output format base columns palette palette-bits palette-number transparent range";

// What the top of a project says for all its tables.
struct Top {
  Path folder;
  std::vector<TomlValue> ranges;
  std::vector<TomlValue> defaults;
  std::vector<TomlValue> tables;
};

void check_version(const TomlValue& value) {
  expect_type(value, Type::kInteger);
  if (value.text != "1")
    throw Error("line {}: this is version {} of the format, and this palkiln reads version 1",
                value.line, value.text);
}

const TomlValue* find_key(std::span<const TomlValue> values, std::string_view key) {
  const auto found = std::ranges::find(values, key, &TomlValue::key);
  return found == values.end() ? nullptr : &*found;
}

// A table that shows art in the light takes the options of the first [[colormap]] of its palette.
std::vector<TomlValue> lighting_for(const TomlValue& table, const Top& top) {
  const auto palette_of = [&](const TomlValue& any) {
    const TomlValue* own = find_key(any.items, "palette");
    if (own == nullptr) own = find_key(top.defaults, "palette");
    return own == nullptr ? "" : own->text;
  };
  const auto colormap = std::ranges::find_if(top.tables, [&](const TomlValue& other) {
    return other.key == "colormap" && palette_of(other) == palette_of(table);
  });
  if (!has_word("preview compare", table.key) || colormap == top.tables.end()) return {};

  // They are taken from the job, where the names of ranges have become numbers.
  TableReader reader(colormap->key, colormap->line, top.folder, top.ranges);
  reader.set(colormap->items);
  std::vector<TomlValue> keys;
  const OptionList options = reader.finish().job.options;
  for (TomlValue value : colormap->items) {
    if (has_word(kNotLighting, value.key)) continue;
    if (value.type == Type::kString || value.type == Type::kArray) {
      value.type = Type::kArray;
      value.items.clear();
      for (const std::string& text : options.find(value.key)->get())
        value.items.push_back({Type::kString, value.line, value.key, text});
    }
    keys.push_back(std::move(value));
  }
  return keys;
}

ProjectTable read_keys(const TomlValue& table, const Top& top) {
  TableReader reader(table.key, table.line, top.folder, top.ranges);
  reader.set(table.items);
  reader.set_defaults(lighting_for(table, top));
  reader.set_defaults(top.defaults);
  return reader.finish();
}

ProjectTable read_table(TomlValue table, const Top& top) {
  if (table.type != Type::kTable)
    throw Error("line {}: {} must be a table, as in [[{}]]", table.line, table.key, table.key);
  const TomlValue* rules = find_key(table.items, "rule");
  if (rules == nullptr || !make_job(table.key).is_batch) return read_keys(table, top);

  const TomlValue own_rules = *rules;
  std::erase_if(table.items, [](const TomlValue& value) { return value.key == "rule"; });
  return with_rules(table, one_or_many(own_rules),
                    [top](const TomlValue& keys) { return read_keys(keys, top); });
}

}  // namespace

Project parse_project(ByteView bytes, const Path& file) {
  const TomlValue root = decode_toml(bytes);
  Top top{file.parent_path()};
  const std::vector<std::string> kinds = job_kinds();
  for (const TomlValue& value : root.items) {
    if (value.key == "version") check_version(value);
    if (value.key != "ranges") continue;
    expect_type(value, Type::kTable);
    top.ranges = value.items;
  }
  for (const TomlValue& value : root.items) {
    if (std::ranges::count(kDefaultKeys, value.key) != 0) {
      top.defaults.push_back(value);
    } else if (std::ranges::count(kinds, value.key) != 0) {
      std::ranges::copy(one_or_many(value), std::back_inserter(top.tables));
    } else if (value.key != "version" && value.key != "ranges") {
      std::vector<std::string> keys = kinds;
      keys.insert(keys.end(), kDefaultKeys.begin(), kDefaultKeys.end());
      keys.insert(keys.end(), {"version", "ranges"});
      reject_key(value, "at the top", keys);
    }
  }
  TableReader("convert", 0, top.folder, top.ranges)
      .set(top.defaults);  // Even if no table takes them.
  std::ranges::stable_sort(top.tables, {}, &TomlValue::line);

  Project project{file};
  for (const TomlValue& table : top.tables) project.tables.push_back(read_table(table, top));
  project.tables = in_running_order(std::move(project.tables));
  return project;
}

Path project_file_at(const Path& path) {
  return is_folder(path) ? (path / kProjectFileName).lexically_normal() : path;
}

Project load_project(const Path& path) {
  const Path file = project_file_at(path);
  return in_context(file.generic_string(), [&] {
    if (!file_status(file)) throw Error("there is no such file; `palkiln init` writes one");
    return parse_project(read_file(file, kMaxSmallFileBytes), file);
  });
}

}  // namespace palkiln
