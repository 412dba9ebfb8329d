#include "palkiln/project/lock_store.h"

#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/plan/records.h"

namespace palkiln {
namespace {

constexpr std::size_t kMaxLockBytes = std::size_t{256} << 20;

Bytes read_if_there(const Path& file) {
  if (!file_status(file).value_or(FileStatus{}).is_regular) return {};
  return in_context(file.generic_string(), [&] { return read_file(file, kMaxLockBytes); });
}

}  // namespace

LockStore::LockStore(const Project& project, BuildCache& cache, const Answers& answers)
    : cache_(cache),
      git_(answers.git ? answers.git : std::make_shared<GitHistory>(project.file.parent_path())),
      file_(lock_of(project.file)),
      copy_(state_folder(file_.parent_path()) / (project.file.filename().string() + ".facts")),
      old_history_(Path(copy_).replace_extension(".palettes")),
      saved_(read_if_there(file_)) {
  try {
    facts_ = decode_lock(saved_);
  } catch (const Error& error) {
    throw PlacedError<Error>(file_.generic_string(),
                             fmt::format("{}; bring back any earlier version of it", error.what()));
  }
  if (facts_.states.empty() && facts_.files.empty()) facts_ = find_substitute(project);
  const auto lacks = [&](const std::string& id) { return !facts_.states.contains(id); };
  if (std::ranges::any_of(facts_.edits, lacks, &EditFact::from) ||
      std::ranges::any_of(facts_.edits, lacks, &EditFact::to))
    facts_.take_edits(recall());  // A revert has taken out a state on which later facts rest.

  // The cache keeps a record for the lock, as it does for a step, with two fields reused: `palette`
  // is the hash of the lock as the last build left it, and `settings` is the epoch at that time.
  const std::optional<BuildCache::Record> known = cache_.find(cache_.name_of(file_));
  if (known && known->palette != "unsaved" && facts_.states.empty() && !answers.keeps_indices &&
      recall().states.empty())
    throw PlacedError<Error>(file_.generic_string(),
                             "it is gone; bring it back, or give `palkiln build --keep-indices` if "
                             "all indices are those of the present palette");
  epoch_ = known ? known->settings : "";
  const std::string news = join(answers.map, " ") + join(answers.made_for, " ");
  if (!known || known->palette != content_hash(saved_) || !news.empty() || answers.edit)
    epoch_ = content_hash(as_bytes(epoch_ + content_hash(saved_) + news));
}

// The facts to use when the lock is missing. They come from its copy in `.palkiln/`, or else from
// the lock of a project file that was renamed, or else from the history that release 1.1 kept.
Lock LockStore::find_substitute(const Project& project) const {
  if (Lock copy = gather_facts(as_text(read_if_there(copy_))); !copy.states.empty()) return copy;
  const Path folder = file_.parent_path();
  std::set<Path> orphans;
  for (const FolderEntry& entry :
       is_folder(folder / ".") ? list_folder(folder / ".") : std::vector<FolderEntry>()) {
    const Path file = folder / entry.name;
    if (file.extension() == ".lock" && !entry.is_folder && !entry.is_special &&
        !file_status(Path(file).replace_extension(project.file.extension())) &&
        has_signature(read_file_part(file, 0, 64), kLockSignature))
      orphans.insert(file);
  }
  if (orphans.size() > 1)
    throw Error("it is missing; give its name to the lock that this project had");
  if (!orphans.empty()) return decode_lock(read_if_there(*orphans.begin()));
  std::map<std::string, std::string> ranges;
  for (const ProjectTable& table : project.tables) {
    for (const EntrySetting& setting : table.entry_settings)
      ranges.emplace(setting.defines, setting.text);
  }
  return upgrade_cached_history(read_if_there(old_history_), cache_.name_of(project.file), ranges);
}

const Lock& LockStore::recall() {
  if (recalled_) return *recalled_;
  std::string lines = fmt::format("{}\n{}\n{}", as_text(saved_), as_text(read_if_there(copy_)),
                                  git_->lines_ever_in(file_));
  recalled_ = gather_facts(lines);
  has_had_facts_ = !recalled_->states.empty();
  if (!has_lines_of_version_1(lines)) return *recalled_;
  // The lines of version 1 mean nothing alone, so each such lock is read whole.
  const std::string versions = git_->versions_of(file_, "^[^[:space:]]+[[:space:]]=");
  for (std::size_t start = 0, end = 0; start < versions.size(); start = end) try {
      end = std::min(versions.find(kLockSignature, start + 1), versions.size());
      lines += '\n';
      lines += as_text(encode_lock(decode_lock(as_bytes(versions.substr(start, end - start)))));
    } catch (const Error&) {
      continue;  // Someone committed a damaged lock.
    }
  recalled_ = gather_facts(lines);
  // Without git, a stray line still shows that its file is not new, so that a build asks about it.
  for (const SourceFact& stray : stray_files_of_version_1(as_text(saved_))) {
    if (facts_about(recalled_->files, stray.content).empty()) recalled_->files.insert(stray);
  }
  return *recalled_;
}

bool LockStore::has_had_facts() {
  recall();
  return has_had_facts_;
}

const std::vector<std::string>& LockStore::last_built_here() {
  if (!last_built_here_)
    last_built_here_ = gather_facts(as_text(read_if_there(copy_))).last_built();
  return *last_built_here_;
}

void LockStore::save() {
  if (facts_.states.empty() && saved_.empty()) return;
  // Version control may have given the file other line ends.
  Bytes bytes = encode_lock(facts_), plain = saved_;
  std::erase(plain, '\r');
  if (bytes == plain) bytes = saved_;
  if (bytes != saved_)
    in_context(file_.generic_string(), [&] { write_file_atomically(file_, bytes); });
  cache_.store(cache_.name_of(file_), {.settings = epoch_, .palette = content_hash(bytes)});
  try {
    if (read_if_there(copy_) != bytes) write_file_atomically(copy_, bytes);
    remove_file(old_history_);
  } catch (const Error&) {
    return;  // Saving the cache will say that its folder cannot be written.
  }
}

}  // namespace palkiln
