#include "palkiln/project/table_order.h"

#include <set>

#include "palkiln/base/lists.h"
#include "palkiln/formats/picture_formats.h"

namespace palkiln {
namespace {

// The tables whose outputs `table` reads. Warns of pictures that its searches will pass over.
std::set<std::size_t> feeders_of(const ProjectTable& table, const TableOutputs& outputs,
                                 Project& project) {
  std::set<std::size_t> feeders;
  std::vector<std::pair<Path, std::size_t>> passed_over;
  for (const Path& source : table.sources) {
    const bool is_file = is_single_file(source) && source.has_extension();
    const Path start = is_single_file(source) ? source : search_root(source);
    for (const std::size_t writer : outputs.around(start)) feeders.insert(writer);
    if (is_file) continue;
    for (const auto& [output, writer] : outputs.below(start)) {
      if (table.job.reads_whole_folders) feeders.insert(writer);
      // Any search of the whole project meets its outputs, and is not meant to take them.
      if (is_same_file(start, project.file.parent_path() / ".")) continue;
      const bool may_be_art = !output.has_extension() || has_picture_extension(output);
      if (may_be_art &&
          (start == source || Glob(source.generic_string()).fits(parts_of(output), 1)))
        passed_over.emplace_back(output, writer);
    }
  }
  const auto own = static_cast<std::size_t>(&table - project.tables.data());
  const Selection* selection = table.job.options.part<Selection>();
  for (const auto& [output, writer] : passed_over) {
    if (writer == own || feeders.contains(writer) || selection == nullptr ||
        selection->skips({output, output.filename()}))
      continue;
    project.warnings.push_back(
        {Warning::Kind::kLeftOut,
         fmt::format("its search leaves out {}, an output of the table on line {}; add that to "
                     "\"input\", or else to \"skip\"",
                     output.generic_string(), project.tables[writer].line),
         fmt::format("{}: line {}", project.file.generic_string(), table.line)});
  }
  feeders.erase(own);
  return feeders;
}

}  // namespace

TableOutputs::TableOutputs(std::span<const ProjectTable> tables, RealPaths& paths) : paths_(paths) {
  for (std::size_t i = 0; i < tables.size(); ++i) {
    for (const Path& output : tables[i].outputs)
      outputs_.emplace(key_of(output), std::pair(output, i));
    if (tables[i].job.has_numbered_pages)
      paged_.emplace(without_extension(key_of(tables[i].outputs[0])), i);
  }
}

std::string TableOutputs::key_of(const Path& path) const { return fold_case(paths_.of(path)); }

std::vector<std::size_t> TableOutputs::at(const Path& path) const {
  std::vector<std::size_t> tables;
  for (auto [row, end] = outputs_.equal_range(key_of(path)); row != end; ++row) {
    if (is_same_file(row->second.first, path)) tables.push_back(row->second.second);
  }
  return tables;
}

std::vector<std::size_t> TableOutputs::around(const Path& path) const {
  std::vector<std::size_t> tables;
  const std::string key = key_of(path);
  for (std::size_t length = key.size(); length > 0 && length != std::string::npos;
       length = key.rfind('/', length - 1)) {
    for (auto [row, end] = outputs_.equal_range(std::string_view(key).substr(0, length));
         row != end; ++row)
      tables.push_back(row->second.second);
  }
  const std::string_view stem = without_extension(key);
  if (const std::size_t dash = stem.rfind('-');
      stem != key && dash != std::string_view::npos && to_int(stem.substr(dash + 1))) {
    for (auto [row, end] = paged_.equal_range(stem.substr(0, dash)); row != end; ++row)
      tables.push_back(row->second);
  }
  return tables;
}

std::vector<std::pair<Path, std::size_t>> TableOutputs::below(const Path& folder) const {
  const std::string prefix = key_of(folder) + '/';
  std::vector<std::pair<Path, std::size_t>> found;
  for (auto row = outputs_.lower_bound(prefix);
       row != outputs_.end() && row->first.starts_with(prefix); ++row)
    found.push_back(row->second);
  return found;
}

void order_tables(Project& project) {
  std::vector<ProjectTable>& tables = project.tables;
  std::ranges::stable_sort(
      tables, {}, [](const ProjectTable& table) { return table.kind->name != "colormap"; });
  RealPaths paths;
  const TableOutputs outputs(tables, paths);
  std::vector<std::vector<std::size_t>> readers(tables.size());
  std::vector<std::set<std::size_t>> awaited;
  std::set<std::size_t> ready;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    for (const std::size_t writer : awaited.emplace_back(feeders_of(tables[i], outputs, project)))
      readers[writer].push_back(i);
    if (awaited[i].empty()) ready.insert(i);
  }

  std::vector<ProjectTable> ordered;
  while (!ready.empty()) {
    const std::size_t next = ready.extract(ready.begin()).value();
    for (const std::size_t reader : readers[next]) {
      tables[reader].feeders.push_back(ordered.size());
      awaited[reader].erase(next);
      if (awaited[reader].empty()) ready.insert(reader);
    }
    ordered.push_back(std::move(tables[next]));
  }
  if (ordered.size() < tables.size()) {
    // Each table that is left waits for another such table, so following them ends in the circle.
    std::size_t at = std::ranges::max_element(awaited) - awaited.begin();
    for (std::size_t i = 0; i < tables.size(); ++i) at = *awaited[at].begin();
    throw Error(
        "line {}: [[{}]] reads the output of the table on line {}, and that needs this one's "
        "first; tables cannot feed each other in a circle",
        tables[at].line, tables[at].kind->table_name(), tables[*awaited[at].begin()].line);
  }
  tables = std::move(ordered);
}

}  // namespace palkiln
