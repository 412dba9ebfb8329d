// HistoryFromLock::check, which finds whether a setting still names the right entries.
//
// A setting's fact gives its origin: a text, and the state in which that text meant the right
// entries. A renumbered setting keeps its origin, so that rounding does not add up over edits.

#include "palkiln/analysis/alignment.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/shell.h"
#include "palkiln/project/history_from_lock.h"

namespace palkiln {

class HistoryFromLock::SettingCheck {
 public:
  SettingCheck(const HistoryFromLock& history, const EntrySetting& setting,
               const PresentNames& names)
      : history_(history), setting_(setting), names_(names) {}

  std::optional<StaleSetting> run() const {
    Facts origins = known_origins();
    const bool is_recorded = origins.size() == 1 && history_.lock_.settings.contains(origins[0]);
    if (origins.empty()) origins = likely_origins();
    // The setting fits no state of the palette. Planning its table will report that.
    if (origins.empty()) return std::nullopt;
    std::set<Reading> readings;
    std::erase_if(origins,
                  [&](const SourceFact& origin) { return !readings.insert(read(origin)).second; });
    const std::string told = history_.answered_state(file_, setting_.value.line, {});
    if (origins.size() > 1 && !told.empty()) {
      const auto chosen = std::ranges::find(origins, told, &SourceFact::state);
      origins = {chosen != origins.end() ? *chosen : SourceFact{.content = text_, .state = told}};
    }

    const Reading reading = origins.size() == 1 ? read(origins[0]) : Reading{"", question(origins)};
    const bool is_rewritten =
        !reading.text.empty() && reading.text != text_ && shared_.answers.renumbers;
    if (reading.text == text_ || is_rewritten) {
      if (!is_recorded) learn(text_, origins[0]);
      if (!is_rewritten) return std::nullopt;
    }
    const bool fits = names_.fits(text_, history_.palette());
    if (fits && (told == history_.present() || (shared_.answers.keeps_indices && !is_rewritten))) {
      std::erase_if(shared_.learned.settings,
                    [&](const SourceFact& fact) { return is_here(fact); });
      learn(text_, {.content = text_, .state = history_.present()});
      shared_.has_kept_a_setting = true;
      shared_.assumed_present.insert(fmt::format("{} in {}", text_, source_));
      return std::nullopt;
    }
    if (is_rewritten) learn(reading.text, origins[0]);

    shared_.has_asked = true;
    std::string advice = reading.trouble;
    if (advice.empty())
      advice = fmt::format("the entries that {} meant are now {}, as `{} --renumber` will write",
                           text_, reading.text, shared_.command);
    if (fits && origins.size() == 1)
      advice += fmt::format(
          "; if it is right as it stands, give `{} --made-for {}`, or `--keep-indices` for all "
          "such",
          shared_.command, shell_word(source_ + "=now"));
    return StaleSetting{setting_, reading.text, setting_.complaint(advice)};
  }

 private:
  // The `text` that the setting should have now, or else the `trouble` that prevents an answer.
  struct Reading {
    std::string text, trouble;

    bool operator<(const Reading& other) const {
      return std::tie(text, trouble) < std::tie(other.text, other.trouble);
    }
  };

  static const std::string& text_in(const SourceFact& origin) {
    return origin.original.empty() ? origin.content : origin.original;
  }
  bool is_here(const SourceFact& fact) const {
    return fact.file == file_ && fact.detail == setting_.place;
  }

  Reading read(const SourceFact& origin) const try {
    const EarlierPalette* then = history_.state(origin.state);
    if (then == nullptr)
      throw Error("{} lacks the state of the palette for which {} was written",
                  shared_.store.file().generic_string(), text_);
    return {names_.follow(setting_, text_in(origin), *then)};
  } catch (const Error& error) {
    return {"", error.what()};
  }

  // The facts about the setting's text at its own place, or else at a place that the setting may
  // have had before. A place changes when a recipe's layer is edited, a table gets another output,
  // or the file is renamed.
  Facts known_origins() const {
    const auto is_elsewhere = [&](const SourceFact& fact) {
      if (fact.file == file_)
        return !is_here(fact) && shared_.places.at(file_).contains(fact.detail);
      return shared_.places.contains(fact.file) ||
             (fact.detail != setting_.place && fact.detail != kUnknownPlace);
    };
    return history_.look_up([&](const Lock& lock) {
      Facts facts = facts_about(lock.settings, text_);
      std::erase_if(facts, is_elsewhere);
      facts = preferring(facts, [&](const SourceFact& fact) { return fact.file == file_; });
      return preferring(facts, std::bind_front(&SettingCheck::is_here, this));
    });
  }

  // The origins that a setting may have when the lock has no fact about it.
  Facts likely_origins() const {
    // Someone may have written by hand what `--renumber` would.
    for (const SourceFact& fact : history_.lock_.settings) {
      const bool was_here = is_here(fact) || (fact.file == file_ && fact.detail == kUnknownPlace);
      if (was_here && history_.lineage_->find(fact.state) != nullptr && read(fact).text == text_)
        return {fact};
    }
    Facts origins;
    const auto add = [&](const std::string& id) {
      if (history_.state(id) != nullptr && names_.fits(text_, history_.state(id)->palette))
        origins.push_back({.content = text_, .state = id});
    };
    std::ranges::for_each(history_.recent_states(setting_.file, setting_.value.line), add);
    // A user who switches to an unrelated palette file writes new indices for the new palette, so
    // the old file's states are unlikely.
    origins = preferring(origins, [&](const SourceFact& origin) {
      return origin.state == history_.present() ||
             are_related(history_.state(origin.state)->palette, history_.palette()) ||
             history_.lock_.states.at(origin.state).file ==
                 history_.lock_.states.at(history_.present()).file;
    });
    const Facts same_text = facts_about(history_.lock_.settings, text_);
    std::ranges::for_each(history_.states_of_other_palettes(same_text), add);
    // If another recipe has the same layer, this layer may be a copy of it, made at any time.
    append(origins, history_.look_up([&](const Lock& lock) {
      Facts facts = facts_about(lock.settings, text_);
      std::erase_if(facts, [&](const SourceFact& fact) { return fact.detail != setting_.place; });
      return facts;
    }));
    for (const std::string& id : history_.lineage_->states()) {
      if (origins.empty()) add(id);  // The setting may use a name that a ramp had long ago.
    }
    return origins;
  }

  std::string question(const Facts& origins) const {
    std::vector<std::string> ways;
    for (const SourceFact& origin : origins) {
      const std::string now = read(origin).text,
                        id = now == text_ ? history_.present() : origin.state;
      if (history_.state(id) == nullptr) continue;
      ways.push_back(history_.advice_for(id, source_ + '=') +
                     (now == text_ || now.empty() ? "" : ", as its entries are now " + now));
    }
    return fmt::format("{} cannot tell which state of the palette {} was written for: {}",
                       shared_.store.file().generic_string(), text_, join(ways, "; "));
  }

  void learn(const std::string& text, const SourceFact& origin) const {
    shared_.learned.settings.insert(
        {text, file_, next_rank(facts_about(history_.lock_.settings, text), file_), origin.state,
         setting_.place, text_in(origin) == text ? "" : text_in(origin)});
  }

  const HistoryFromLock& history_;
  const EntrySetting& setting_;
  const PresentNames& names_;
  Shared& shared_ = history_.shared_;
  const std::string &text_ = setting_.text, file_ = shared_.cache.name_of(setting_.file);
  const std::string source_ = fmt::format("{}:{}", file_, setting_.value.line);
};

std::optional<StaleSetting> HistoryFromLock::check(const EntrySetting& setting,
                                                   const PresentNames& names) const {
  const std::scoped_lock lock(shared_.mutex);
  const std::optional<EarlierPalette>& then = shared_.answers.project_is_for;
  if (!then || setting.file != shared_.project_file)
    return SettingCheck(*this, setting, names).run();
  std::string now;
  try {
    now = names.follow(setting, setting.text, *then);
  } catch (const Error& error) {
    return StaleSetting{setting, "", setting.complaint(error.what())};
  }
  return now == setting.text ? std::nullopt : std::optional(StaleSetting{setting, now});
}

}  // namespace palkiln
