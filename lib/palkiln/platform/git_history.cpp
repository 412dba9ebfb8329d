#include "palkiln/platform/git_history.h"

#include "palkiln/base/text.h"
#include "palkiln/platform/child_process.h"
#include "palkiln/platform/files.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

// Whatever the user's configuration says, git is to fetch nothing and run no other program.
constexpr std::string_view kGitSettings =
    "--literal-pathspecs -c protocol.allow=never -c core.fsmonitor=false -c "
    "log.showSignature=false "
    "-c log.diffMerges=separate -c log.showRoot=true -c log.follow=false";

// Every branch, a merge that is under way, and what a rebase has left behind.
constexpr std::string_view kWholeLog =
    "log --ignore-missing --all --reflog MERGE_HEAD --full-history --no-renames --no-color "
    "--no-ext-diff --no-textconv";

}  // namespace

const std::string& GitHistory::ask(std::string_view words, const std::string& last) {
  const std::scoped_lock lock(mutex_);
  const auto [answer, is_new] = answers_.try_emplace(fmt::format("{} {}", words, last));
  if (!is_new) return answer->second;
  std::vector<std::string> command = {"git", "-C", folder_.string()};
  for (const std::string_view text : {kGitSettings, words}) {
    for (const std::string_view word : split(text, " ")) command.emplace_back(word);
  }
  command.push_back(last);
  return answer->second = output_of(command).value_or("");
}

std::string GitHistory::lines_ever_in(const Path& file) {
  std::string lines;
  for (const std::string_view line :
       split(ask(fmt::format("{} -m --patch --text --unified=0 --format= --", kWholeLog),
                 path_from(folder_, file).generic_string()),
             "\n")) {
    if (line.starts_with('+')) lines.append(line.substr(1)) += '\n';
  }
  return lines;
}

std::string GitHistory::versions_of(const Path& file, std::string_view pattern) {
  std::string blobs;
  for (const std::string_view row :
       split(ask(fmt::format("{} -m -n200 -G{} --raw --no-abbrev --format= --", kWholeLog, pattern),
                 path_from(folder_, file).generic_string()),
             "\n")) {
    const std::vector<std::string_view> words = split(row, " ");
    if (words.size() > 3 && words[3].find_first_not_of('0') != std::string_view::npos)
      blobs.append(words[3]) += ' ';
  }
  return blobs.empty() ? "" : ask("show --no-textconv " + blobs, "--");
}

std::string GitHistory::commit_of(const Path& file, int line) {
  if (ask("rev-parse", "--git-dir").empty()) return {};
  const std::string name = path_from(folder_, file).generic_string();
  if (line != 0) {
    const std::string& blame =
        ask(fmt::format("blame --porcelain --no-textconv -L {0},{0} --", line), name);
    const std::string commit = blame.substr(0, blame.find(' '));
    return commit.find_first_not_of('0') == std::string::npos ? "" : commit;
  }
  const std::string blob(trimmed(ask("hash-object --no-filters --", name)));
  if (ask("cat-file -t", blob).empty()) return {};  // This spares most new files the long log.

  const std::scoped_lock lock(mutex_);
  if (!first_commits_) {
    first_commits_.emplace();
    std::string_view commit;
    // A commit's id, and then ":MODE MODE OLD-BLOB NEW-BLOB ..." for each file that it changed.
    for (const std::string_view row :
         split(ask(fmt::format("{} --topo-order --reverse --raw --no-abbrev --format=%H --",
                               kWholeLog),
                   "."),
               "\n")) {
      const std::vector<std::string_view> words = split(row, " ");
      if (words.size() == 1) commit = row;
      if (words.size() > 3) first_commits_->emplace(words[3], commit);
    }
  }
  return first_commits_->contains(blob) ? first_commits_->at(blob) : "";
}

Bytes GitHistory::file_in(const std::string& commit, const Path& file) {
  return to_bytes(ask("cat-file blob",
                      fmt::format("{}:./{}", commit, path_from(folder_, file).generic_string())));
}

}  // namespace palkiln
