#include "palkiln/project/table_order.h"

#include <algorithm>
#include <limits>
#include <map>
#include <queue>

#include "palkiln/base/error.h"
#include "palkiln/sources/place_names.h"

namespace palkiln {
namespace {

// How plainly one table asks for another's output. A search that only happens to cover the output
// counts for the depth of its folder, so one of the whole project counts least.
constexpr int kNamesAPart = std::numeric_limits<int>::max() - 1;
constexpr int kNamesIt = std::numeric_limits<int>::max();

using Needs = std::vector<std::map<std::size_t, int>>;  // For each reader, by writer.

Needs find_needs(const std::vector<ProjectTable>& tables) {
  PlaceNames places;
  std::multimap<std::string, std::size_t, std::less<>> writers, paged_writers;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    for (const Path& output : tables[i].outputs) writers.emplace(places.of(output), i);
    if (tables[i].kind == "atlas")
      paged_writers.emplace(without_extension(places.of(tables[i].outputs[0])), i);
  }

  Needs needs(tables.size());
  for (std::size_t reader = 0; reader < tables.size(); ++reader) {
    const auto add = [&](auto range, int strength) {
      for (auto writer = range.first; writer != range.second; ++writer) {
        if (writer->second == reader) continue;
        int& need = needs[reader][writer->second];
        need = std::max(need, strength);
      }
    };
    for (const Path& source : tables[reader].sources) {
      const std::string place = places.of(is_single_file(source) ? source : search_root(source));
      const bool is_glob = place != places.of(source);
      any_place_above(place, [&](std::string_view above) {
        add(writers.equal_range(above), above == place && !is_glob ? kNamesIt : kNamesAPart);
        return false;
      });
      if (source.has_extension() && !is_glob) {
        add(paged_writers.equal_range(without_extension(place)), kNamesAPart);
        add(paged_writers.equal_range(without_page_number(without_extension(place))), kNamesAPart);
      }
      // All the places below this one, as "0" is the character after "/".
      add(std::pair(writers.lower_bound(place + '/'), writers.lower_bound(place + '0')),
          static_cast<int>(std::ranges::count(place, '/')));
    }
  }
  return needs;
}

// Tarjan's algorithm: gives one number to all the tables that need each other, however indirectly.
class Circles {
 public:
  explicit Circles(const Needs& needs)
      : needs_(needs), seen_at_(needs.size()), circle_(needs.size()) {
    for (std::size_t table = 0; table < needs.size(); ++table) {
      if (seen_at_[table] == 0) visit(table);
    }
  }

  std::size_t of(std::size_t table) const { return circle_[table]; }

 private:
  std::size_t visit(std::size_t table) {
    std::size_t earliest = seen_at_[table] = ++clock_;
    open_.push_back(table);
    for (const auto& [writer, strength] : needs_[table]) {
      if (circle_[writer] == 0)
        earliest = std::min(earliest, seen_at_[writer] == 0 ? visit(writer) : seen_at_[writer]);
    }
    for (; earliest == seen_at_[table] && circle_[table] == 0; open_.pop_back())
      circle_[open_.back()] = earliest;
    return earliest;
  }

  const Needs& needs_;
  std::vector<std::size_t> seen_at_, circle_, open_;
  std::size_t clock_ = 0;
};

// Tables that fed each other would make new pictures from their own for ever. So the weakest needs
// in each circle are dropped, until no circle is left.
void break_circles(std::vector<ProjectTable>& tables, Needs& needs) {
  while (true) {
    const Circles circles(needs);
    std::map<std::size_t, int> weakest;
    for (std::size_t reader = 0; reader < needs.size(); ++reader) {
      for (const auto& [writer, strength] : needs[reader]) {
        if (circles.of(writer) != circles.of(reader)) continue;
        int& least = weakest.try_emplace(circles.of(reader), strength).first->second;
        least = std::min(least, strength);
      }
    }
    if (weakest.empty()) return;
    for (std::size_t reader = 0; reader < needs.size(); ++reader) {
      std::erase_if(needs[reader], [&](const auto& need) {
        const auto [writer, strength] = need;
        if (circles.of(writer) != circles.of(reader) || strength != weakest[circles.of(reader)])
          return false;
        if (strength == kNamesIt) {
          throw Error("line {}: [[{}]] waits for tables that read each other's outputs in a circle",
                      tables[reader].line, tables[reader].kind);
        }
        tables[reader].unseen.push_back(tables[writer].outputs[0]);
        return true;
      });
    }
  }
}

}  // namespace

std::vector<ProjectTable> in_running_order(std::vector<ProjectTable> tables) {
  std::ranges::stable_sort(tables, {},
                           [](const ProjectTable& table) { return table.kind != "colormap"; });
  Needs needs = find_needs(tables);
  break_circles(tables, needs);

  std::vector<std::vector<std::size_t>> readers(tables.size());
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready;
  for (std::size_t table = 0; table < tables.size(); ++table) {
    for (const auto& [writer, strength] : needs[table]) readers[writer].push_back(table);
    if (needs[table].empty()) ready.push(table);
  }
  std::vector<ProjectTable> ordered;
  while (!ready.empty()) {
    const std::size_t next = ready.top();
    ready.pop();
    for (const std::size_t reader : readers[next]) {
      tables[reader].feeders.push_back(ordered.size());
      if (tables[reader].feeders.size() == needs[reader].size()) ready.push(reader);
    }
    ordered.push_back(std::move(tables[next]));
  }
  return ordered;
}

}  // namespace palkiln
