#include "palkiln/project/bare_indices.h"

#include <algorithm>
#include <map>
#include <set>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/options/named_ranges.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

bool is_numbers(std::string_view word) { return word[0] >= '0' && word[0] <= '9'; }

// What a text means, without its order. Only in `ramps` and `cycle` do commas part one thing from
// another.
std::vector<std::set<std::string>> meaning_of(std::string_view key, std::string_view text) {
  std::vector<std::set<std::string>> sides;
  for (const std::string_view side : split(text, ":")) {
    std::set<std::string>& parts = sides.emplace_back();
    for (const std::string_view part : split(side, has_word("ramps cycle", key) ? "," : "")) {
      IndexSet entries;
      replace_ranges(part, [&](std::string_view word) {
        if (is_numbers(word)) entries = entries | IndexSet::parse(word);
        return std::string(word);
      });
      parts.insert(entries.to_string());
    }
  }
  return sides;
}

}  // namespace

void collect_bare_indices(const Path& file, std::string_view owner, const TomlValue& value,
                          std::vector<BareIndices>& found) {
  for (const TomlValue& item : one_or_many(value)) {
    bool has_numbers = false;
    replace_ranges(item.text, [&](std::string_view word) {
      has_numbers = has_numbers || is_numbers(word);
      return std::string();
    });
    const std::ptrdiff_t position = &item - one_or_many(value).data();
    if (has_numbers)
      found.push_back({file,
                       fmt::format("{}: {}{}", owner, value.key,
                                   position > 0 ? fmt::format(" {}", position + 1) : ""),
                       item});
  }
}

std::vector<BareIndices> bare_indices_of_recipe(const Path& file) try {
  const TomlValue root = decode_toml(read_file(file, kMaxSmallFileBytes));
  std::vector<BareIndices> found;
  for (const TomlValue& value : root.items) {
    for (const TomlValue& range :
         value.key == "ranges" ? std::span(value.items) : std::span<const TomlValue>())
      collect_bare_indices(file, "ranges", range, found);
    for (int number = 0; const TomlValue& layer :
                         value.key == "layer" ? one_or_many(value) : std::span<const TomlValue>()) {
      const std::string owner = fmt::format("layer {}", ++number);
      if (const TomlValue* ramp = layer.find("ramp"))
        collect_bare_indices(file, owner, *ramp, found);
    }
  }
  return found;
} catch (const Error&) {
  return {};  // Its step will say what is wrong.
}

std::string renumbered(const TomlValue& value, const Palette& before, const EntryMap& map) {
  // An index that meant nothing can stay, unless a ramp has moved there.
  const IndexSet existing = IndexSet::range(0, before.size() - 1) -
                            (uncovered_entries(before) - map.image_of(map.followed));
  const bool is_plain_list =
      !has_word("ramps cycle", value.key) && value.text.find(':') == std::string::npos;
  const std::string text = replace_ranges(value.text, [&](std::string_view word) {
    if (!is_numbers(word)) return std::string(word);
    const IndexSet entries = IndexSet::parse(word);
    map.check_settled(entries);
    const IndexSet now = map.image_of(entries) | (entries - existing);
    if (now.empty()) throw Error("the entries {} are gone from the palette", word);
    return now == entries ? std::string(word) : is_plain_list ? now.to_string() : as_one_part(now);
  });
  return meaning_of(value.key, text) == meaning_of(value.key, value.text) ? value.text : text;
}

void rewrite_values(std::span<const std::pair<BareIndices, std::string>> values) {
  std::map<Path, std::vector<TomlEdit>> edits;
  for (const auto& [bare, text] : values) {
    const bool stays_bare = bare.value.type == TomlValue::Type::kInteger && to_int(text);
    edits[bare.file].push_back({bare.value, stays_bare ? text : toml_string(text)});
  }
  for (const auto& [file, changes] : edits) {
    in_context(file.generic_string(), [&, &file = file, &changes = changes] {
      write_file_atomically(file, edit_toml(read_file(file, kMaxSmallFileBytes), changes));
    });
  }
}

}  // namespace palkiln
