#include "palkiln/jobs/wad/game.h"

#include "palkiln/base/context.h"
#include "palkiln/formats/engines/wad_pictures.h"
#include "palkiln/sources/archives.h"

namespace palkiln {

Game::Game(const Path& iwad, std::optional<Engine> engine)
    : name_(iwad.generic_string()), engine_(engine.value_or(Engine::kDoom)) {
  if (iwad.empty()) return;
  const WadReader& wad = wad_.emplace(in_context(name_, [&] { return open_wad(iwad); }));
  folders_ = folders_of_lumps(wad);
  for (std::size_t i = 0; i < folders_.size(); ++i) positions_[wad.entries()[i].name] = i;
  if (!engine && positions_.contains("TINTTAB") && positions_.contains("TITLE"))
    engine_ = positions_.contains("BEHAVIOR") ? Engine::kHexen : Engine::kHeretic;
}

std::string Game::folder_of(const std::string& name) const {
  const auto found = positions_.find(name);
  return found == positions_.end() ? "" : folders_[found->second];
}

std::vector<std::string> Game::names_in(std::string_view folder, bool with_markers) const {
  std::vector<std::string> names;
  for (std::size_t i = 0; wad_ && i < folders_.size(); ++i) {
    if (folders_[i] == folder && (with_markers || wad_->entries()[i].size != 0))
      names.push_back(wad_->entries()[i].name);
  }
  return names;
}

Bytes Game::read(const std::string& name) const {
  const auto found = positions_.find(name);
  if (!wad_ || found == positions_.end()) return {};
  return in_context(name_, [&] { return wad_->read(wad_->entries()[found->second]); });
}

}  // namespace palkiln
