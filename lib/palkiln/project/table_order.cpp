#include "palkiln/project/table_order.h"

#include <algorithm>
#include <numeric>

#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

enum class Need {
  kNone,
  kPossible,  // The reader names something in the output, or searches where that lies.
  kCertain,   // The reader names the output itself.
};

Need need_for(const ProjectTable& reader, const ProjectTable& writer) {
  Need need = Need::kNone;
  for (const Path& source : reader.sources) {
    if (normal_path(source) == normal_path(writer.output)) return Need::kCertain;
    // An atlas's pages are named after it.
    const bool is_page =
        writer.kind == "atlas" && normal_path(source).native().starts_with(
                                      normal_path(writer.output).replace_extension().native());
    const bool is_inside = is_within(source, writer.output) || (is_page && source.has_extension());
    const bool is_around = !is_single_file(source) || !file_status(source);
    const Path root = is_single_file(source) ? source : search_root(source);
    if (is_inside || (is_around && is_within(writer.output, root))) need = Need::kPossible;
  }
  return need;
}

}  // namespace

std::vector<ProjectTable> in_running_order(std::vector<ProjectTable> tables) {
  std::ranges::stable_sort(tables, {},
                           [](const ProjectTable& table) { return table.kind != "colormap"; });
  const std::size_t count = tables.size();
  std::vector<std::vector<Need>> needs(count, std::vector<Need>(count));
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      if (i != j) needs[i][j] = need_for(tables[i], tables[j]);
    }
    tables[i].reads_outputs = std::ranges::max(needs[i]) != Need::kNone;
  }

  std::vector<std::size_t> waiting(count);
  std::iota(waiting.begin(), waiting.end(), 0);
  const auto first_that_needs_less_than = [&](Need limit) {
    return std::ranges::find_if(waiting, [&](std::size_t i) {
      return std::ranges::all_of(waiting, [&](std::size_t j) { return needs[i][j] < limit; });
    });
  };
  std::vector<ProjectTable> ordered;
  while (!waiting.empty()) {
    auto next = first_that_needs_less_than(Need::kPossible);
    if (next == waiting.end()) next = first_that_needs_less_than(Need::kCertain);
    if (next == waiting.end()) {
      const ProjectTable& stuck = tables[waiting[0]];
      throw Error("line {}: [[{}]] waits for tables that read each other's outputs in a circle",
                  stuck.line, stuck.kind);
    }
    ordered.push_back(std::move(tables[*next]));
    waiting.erase(next);
  }
  return ordered;
}

}  // namespace palkiln
