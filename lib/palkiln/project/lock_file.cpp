// palkiln.lock, version 2. Each line is a fact, whose words are quoted where they must be:
//   colors  ID RRGGBB[*COUNT]...
//   state   ID FILE KEY FULLBRIGHTS [RAMP]:COLORS-ID[:spare]...
//   edit    FROM TO RANK PLACES [DOUBTS]
//   built   STATE NUMBER AFTER...
//   file    NAME RANK HASH STATE INDICES
//   setting FILE RANK TEXT STATE PLACE [ORIGINAL]

#include "palkiln/project/lock_file.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/text_file.h"
#include "palkiln/options/syntax.h"

namespace palkiln {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t kColorsIdLength = 8;

// Each kind of fact has a section under a comment line. The comments keep the sections apart, so
// that git sees no conflict when one branch adds a file's fact and another adds an edit.
constexpr auto kSections = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"version",
     "Written by `palkiln build`. Commit it. To merge it, keep the lines of both sides."},
    {"file", "Files of bare indices, and the state of the palette that each was made for."},
    {"setting", "The same for settings that name entries."},
    {"edit", "Where an edit took the entries of one state."},
    {"built", "The order in which the states were built."},
    {"state", "The states."},
    {"colors", "Their ramps and other runs of colours."},
});

std::string line_of(Words words) {
  while (words.back().empty()) words.pop_back();
  std::ostringstream line;
  for (const std::string& word : words) {
    if (&word != words.data()) line << ' ';
    const bool is_plain = !word.empty() && word.find_first_of(" \"") == std::string::npos;
    is_plain ? line << printable(word) : line << std::quoted(printable(word));
  }
  return line.str();
}

// The words of a state's line that follow its id. The colours are added to `lines` as separate
// "colors" lines, one for each ramp or run, so that states can share them.
Words spell_state(const std::string& file, const Palette& palette, std::set<std::string>& lines) {
  constexpr int kPlainRun = 16;
  Words words = {file, palette.transparent ? std::to_string(*palette.transparent) : "none",
                 ranges_syntax().spell(palette.fullbright)};
  for (int first = 0, end = 1; first < palette.size(); first = end++) {
    const Ramp* ramp = ramp_at(palette, first);
    while (end < palette.size() && ramp_at(palette, end) == ramp &&
           (!palette.ramps.empty() || end % kPlainRun != 0))
      ++end;
    std::string colors;
    for (int index = first, next = first; index < end; index = next) {
      while (next < end && palette[next] == palette[index]) ++next;
      colors +=
          ' ' + to_hex(palette[index]) + (next > index + 1 ? fmt::format("*{}", next - index) : "");
    }
    const std::string id = content_hash(as_bytes(colors)).substr(0, kColorsIdLength);
    lines.insert("colors " + id + colors);
    words.push_back((ramp != nullptr ? ramp->name : "") + ':' + id +
                    (palette.spare.contains(first) ? ":spare" : ""));
  }
  return words;
}

class FactReader {
 public:
  // Throws Error if the line is no fact.
  void read(std::string_view line) {
    Words words;
    std::istringstream in{std::string(line)};
    for (std::string word; in >> std::quoted(word);) words.push_back(word);
    const std::size_t count = words.size();
    words.resize(std::max<std::size_t>(count, 7));
    const auto is = [&](std::string_view kind, std::size_t least) {
      return words[0] == kind && count >= least;
    };
    const auto from = [&](int first) { return std::span(words).first(count).subspan(first); };
    const auto number = [&](int i) { return parse_integer(words[i], 0, 1'000'000'000); };
    if (is("colors", 3)) {
      colors_[words[1]] = read_colors(from(2));
    } else if (is("state", 6)) {
      const std::optional<std::uint8_t> key =
          words[3] == "none" ? std::nullopt : std::optional(parse_integer(words[3], 0, 255));
      states_.push_back(
          {words[1], words[2], key, IndexSet::parse(words[4]), {from(5).begin(), from(5).end()}});
    } else if (is("edit", 4)) {
      parse_places(words[4], kPaletteSize);
      moves_syntax().parse(words[5]);
      lock_.edits.insert({words[1], words[2], number(3), words[4], words[5]});
    } else if (is("built", 3)) {
      lock_.builds.insert({words[1], number(2), {from(3).begin(), from(3).end()}});
    } else if (is("file", 6) || is("setting", 6)) {
      if (is("file", 6)) IndexSet::parse(words[5]);
      (is("file", 6) ? lock_.files : lock_.settings)
          .insert({words[3], words[1], number(2), words[4], words[5], words[6]});
    } else if (is("version", 2) && words[1] != "2") {
      throw Error("it is of version {}, and this palkiln reads up to version 2", excerpt(words[1]));
    } else if (!is("version", 2) && count > 0 && !words[0].starts_with('#')) {
      throw Error("found \"{}\"; expected a fact", excerpt(line));
    }
  }

  // A state is left out if one of its "colors" lines is missing or changed, since the state then no
  // longer hashes to its id.
  Lock finish() {
    for (const auto& [id, file, key, fullbright, runs] : states_) {
      Palette palette{.transparent = key, .fullbright = fullbright};
      for (const std::string& run : runs) {
        const std::string name = run.substr(0, run.find(':'));
        const std::vector<Srgb8>& colors = colors_[run.substr(run.find(':') + 1, kColorsIdLength)];
        if (colors.empty() || palette.size() + colors.size() > kPaletteSize) break;
        if (!name.empty())
          palette.ramps.push_back({name, palette.size(), static_cast<int>(colors.size())});
        if (!name.empty() && run.ends_with(":spare"))
          palette.spare = palette.spare | palette.ramps.back().entries();
        append(palette.colors, colors);
      }
      if (const PaletteState state(file, palette); state.id == id && palette.size() > 0)
        lock_.add(state);
    }
    return std::move(lock_);
  }

 private:
  struct StateLine {
    std::string id, file;
    std::optional<std::uint8_t> key;
    IndexSet fullbright;
    Words runs;
  };

  static std::vector<Srgb8> read_colors(std::span<const std::string> words) {
    std::vector<Srgb8> colors;
    for (const std::string_view word : words) {
      if (colors.size() >= kPaletteSize) throw Error("it has more than 256 colours");
      const std::size_t star = word.find('*');
      colors.insert(
          colors.end(),
          star == std::string_view::npos ? 1 : parse_integer(word.substr(star + 1), 1, 256),
          color_syntax().parse(word.substr(0, star)));
    }
    return colors;
  }

  Lock lock_;
  std::map<std::string, std::vector<Srgb8>> colors_;
  std::vector<StateLine> states_;
};

// The text as each side of a merge conflict has it, with other lines blanked so that line numbers
// stay right. Without a conflict there is only one text.
std::set<std::string> sides_of(std::string_view text) {
  std::string ours, theirs;
  char marker = '>';
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    end = std::min(text.find('\n', start), text.size() - 1) + 1;
    const std::string_view line = text.substr(start, end - start);
    const bool is_marker = has_word("<<<<<<< ||||||| ======= >>>>>>>", line.substr(0, 7));
    if (is_marker) marker = line[0];
    ours += !is_marker && (marker == '>' || marker == '<') ? line : "\n";
    theirs += !is_marker && (marker == '>' || marker == '=') ? line : "\n";
  }
  return {ours, theirs};
}

}  // namespace

PaletteState::PaletteState(std::string file_name, const Palette& whole)
    : file(std::move(file_name)),
      palette{whole.colors, whole.transparent, {}, whole.fullbright, whole.ramps} {
  palette.spare = whole.spare;
  std::set<std::string> colors;
  std::string text = line_of(spell_state(file, palette, colors));
  for (const std::string& line : colors) text += line;
  id = content_hash(as_bytes(text)).substr(0, 10);
}

bool has_lines_of_version_1(std::string_view text) {
  return std::ranges::any_of(split(text, "\n"), [](std::string_view line) {
    return line.starts_with("[[palette]]") || line.substr(line.find(' ') + 1).starts_with("= ");
  });
}

std::vector<SourceFact> facts_about(const std::set<SourceFact>& facts, const std::string& content) {
  return {facts.lower_bound({content}), facts.lower_bound({content + '\0'})};
}

int next_rank(std::span<const SourceFact> facts, const std::string& file) {
  int rank = 0;
  for (const SourceFact& fact : facts) rank = std::max(rank, fact.file == file ? fact.rank + 1 : 0);
  return rank;
}

void Lock::take_edits(const Lock& other) {
  states.insert(other.states.begin(), other.states.end());
  edits.insert(other.edits.begin(), other.edits.end());
}

const PaletteState* Lock::find_twin(const PaletteState& state) const {
  if (states.contains(state.id)) return &states.at(state.id);
  for (const auto& [id, other] : states) {
    if (other.file == state.file && other.palette.colors == state.palette.colors &&
        ranges_of(other.palette) == ranges_of(state.palette))
      return &other;
  }
  return nullptr;
}

void Lock::add_edit(const std::string& from, const std::string& to, const EntryMap& map) {
  std::vector<RampPair> doubts;
  for (const Doubt& doubt : map.doubts) doubts.push_back({doubt.from, doubt.to});
  EditFact edit{from, to, 0, spell_places(map), moves_syntax().spell(doubts)};
  std::vector<EditFact> known;
  for (const EditFact& other : edits) {
    if (other.from != from || other.to != to) continue;
    if (other.rank >= edit.rank) known.clear();
    known.push_back(other);
    edit.rank = other.rank + 1;
  }
  if (known.size() != 1 || known[0].places != edit.places || known[0].doubts != edit.doubts)
    edits.insert(edit);
}

EntryMap Lock::map_of(const EditFact& edit) const {
  EntryMap map = parse_places(edit.places, kPaletteSize);
  map.lost = map.lost & IndexSet::range(0, states.at(edit.from).palette.size() - 1);
  for (const RampPair& doubt : moves_syntax().parse(edit.doubts)) {
    if (!doubt.from.empty()) map.doubts.push_back({doubt.from, doubt.to});
  }
  return map;
}

std::vector<std::string> Lock::last_built() const {
  std::map<std::string, int> left_at;
  for (const BuildFact& build : builds) {
    for (const std::string& id : build.after) left_at[id] = std::max(left_at[id], build.number);
  }
  std::vector<BuildFact> open(builds.begin(), builds.end());
  std::ranges::stable_sort(open, std::greater(), &BuildFact::number);
  std::vector<std::string> ids;
  for (const BuildFact& build : open) {
    if (build.number >= left_at[build.state] && states.contains(build.state) &&
        std::ranges::count(ids, build.state) == 0)
      ids.push_back(build.state);
  }
  return ids;
}

Bytes encode_lock(const Lock& lock) {
  std::set<std::string> lines = {"version 2"};
  for (const auto& [id, state] : lock.states)
    lines.insert("state " + id + ' ' + line_of(spell_state(state.file, state.palette, lines)));
  for (const auto& [from, to, rank, places, doubts] : lock.edits)
    lines.insert(line_of({"edit", from, to, std::to_string(rank), places, doubts}));
  for (const auto& [state, number, after] : lock.builds)
    lines.insert(line_of({"built", state, std::to_string(number)}) +
                 (after.empty() ? "" : ' ' + line_of(after)));
  for (const auto* facts : {&lock.files, &lock.settings}) {
    for (const auto& [content, file, rank, state, detail, original] : *facts)
      lines.insert(line_of({facts == &lock.files ? "file" : "setting", file, std::to_string(rank),
                            content, state, detail, original}));
  }
  std::string text;
  for (const auto& [kind, comment] : kSections) {
    text += fmt::format("{}# {}\n", text.empty() ? "" : "\n", comment);
    for (const std::string& line : lines) text += line.starts_with(kind) ? line + '\n' : "";
  }
  return to_bytes(text);
}

Lock decode_lock(ByteView bytes) {
  std::string text = decode_text(bytes);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  const std::set<std::string> sides = sides_of(text);
  const auto has_line = [](const std::string& lines, const std::string& start) {
    return ('\n' + lines).find('\n' + start) != std::string::npos;
  };
  // Merging a lock of version 1 with one of version 2 may leave stray lines of version 1. They are
  // passed over, since LockStore::recall can read that lock whole from git.
  const bool has_scraps = has_line(text, "version 2") && has_lines_of_version_1(text);
  FactReader reader;
  for (std::string side : sides) {
    try {
      if (has_line(side, "version = 1"))
        side = as_text(encode_lock(upgrade_lock(as_bytes(side), sides.size() == 1)));
    } catch (const Error&) {
      if (!has_scraps) throw;
    }
    std::istringstream in(side);
    int number = 0;
    for (std::string line; std::getline(in, line);) try {
        ++number;
        reader.read(line);
      } catch (const Error& error) {
        if (!has_scraps) throw Error("line {}: {}", number, error.what());
      }
  }
  return reader.finish();
}

Lock gather_facts(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, "\n");
  FactReader reader;
  for (const std::string_view line : std::set(lines.begin(), lines.end())) try {
      reader.read(line);
    } catch (const Error&) {
      continue;
    }
  return reader.finish();
}

}  // namespace palkiln
