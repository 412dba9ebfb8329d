#include "console.h"

#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/terminal.h"
#include "palkiln/platform/threads.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

constexpr std::string_view kRed = "1;31";
constexpr std::string_view kYellow = "1;33";

void print_error_stream(const std::string& text) { print_text(stderr, text); }

// The lines to print for `messages`. If many files get the same message, from a wrong palette
// perhaps, it is printed once, with a count and the names of the first files: kMany on a terminal,
// and up to kMostInLog in a log. An Item is a Warning or a Failure.
template <class Item>
std::vector<std::string> folded(const std::vector<Item>& messages) {
  constexpr std::size_t kMany = 4, kMostInLog = 20;
  std::map<std::string_view, std::vector<std::string>> files;
  std::set<std::string> seen;  // Each variant of a recipe may bring the same message.
  std::vector<Item> distinct;
  for (const Item& message : messages) {
    if (!seen.insert(message.line()).second) continue;
    distinct.push_back(message);
    files[message.text].push_back(message.file);
  }

  std::vector<std::string> lines;
  for (const Item& message : distinct) {
    std::vector<std::string>& struck = files[message.text];
    if (!struck.empty()) lines.push_back(message.line());
    if (struck.size() < kMany || message.file.empty()) continue;
    const std::size_t named = terminal_width(stderr) ? kMany : std::min(kMostInLog, struck.size());
    lines.back() += fmt::format(" ({} files in all: also {}{})", struck.size(),
                                join(std::span(struck).subspan(1, named - 1), ", "),
                                named < struck.size() ? " and more, which --json lists" : "");
    struck.clear();
  }
  return lines;
}

template <class Item>
Json::Array as_lines(const std::vector<Item>& messages) {
  Json::Array lines;
  for (const Item& message : messages) lines.emplace_back(message.line());
  return lines;
}

Json::Array as_details(const Warnings& warnings) {
  Json::Array details;
  for (const Warning& warning : warnings) {
    details.emplace_back(Json::Object{{"file", warning.file.empty() ? Json() : Json(warning.file)},
                                      {"kind", name_of(warning.kind, kWarningKindNames)},
                                      {"text", warning.text}});
  }
  return details;
}

void print_result(std::string_view text) {
  if (terminal_width(stdout)) return print_text(stdout, text);
  in_context("standard output", [&] { write_file_atomically("-", as_bytes(text)); });
}

}  // namespace

OptionList Console::options() {
  OptionList list;
  list.begin_group("General");
  list.add({.name = "jobs",
            .kind = Option::Kind::kInteger,
            .value_name = "N",
            .help = "Threads to work on; 0 for one a core",
            .set =
                [this](std::string_view text) {
                  set_thread_count(jobs_ = parse_integer(text, 0, 1024));
                },
            .get = [this] { return std::vector{std::to_string(jobs_)}; },
            .letter = 'j'});
  list.flag("quiet", quiet_, "Print only warnings and errors").letter = 'q';
  list.flag("json", json_, "Print the result as one JSON document");
  return list;
}

int Console::run(const std::function<Plan(const PlanContext&)>& plan, const Path& output,
                 bool is_dry) {
  if (json_ && is_standard_stream(output))
    throw UsageError("--json and -o - both need standard output; leave one out");
  return report(
      palkiln::run(plan, {output, std::bind_front(&Console::show_progress, this), json_, is_dry}));
}

int Console::report(const Outcome& outcome) {
  clear_progress();
  if (json_) {
    Json::Object document = outcome.figures;
    const auto add = [&](const std::string& key, Json value) {
      if (std::ranges::count(document, key, &Json::Object::value_type::first) == 0) {
        document.emplace_back(key, std::move(value));
      }
    };
    if (const std::optional<LoadedPalette>& palette = outcome.palette) {
      add("palette", palette->name);
      add("transparent", palette->palette.transparent);
    }
    add("warnings", as_lines(outcome.warnings));
    if (!outcome.warnings.empty()) add("warning_details", as_details(outcome.warnings));
    add("errors", as_lines(outcome.errors));
    print_result(Json(document).dump(2) + '\n');
  } else if (!outcome.text.empty()) {
    print_result(outcome.text);
  }
  if (!quiet_ && !json_) {
    for (const std::string& note : outcome.notes) print_line("", "", note);
  }
  for (const std::string& warning : folded(outcome.warnings))
    print_line("warning: ", kYellow, warning);
  for (const std::string& error : folded(outcome.errors)) print_line("error: ", kRed, error);
  if (!quiet_) print_line("", "", outcome.summary);
  return outcome.errors.empty() ? kDone : kFailed;
}

int Console::fail(std::string_view message, ExitStatus status) {
  clear_progress();
  if (json_)
    print_text(stdout, Json(Json::Object{{"errors", Json::Array{message}}}).dump(2) + '\n');
  print_line("error: ", kRed, message);
  return status;
}

void Console::show_progress(std::size_t done, std::size_t total) {
  const auto now = std::chrono::steady_clock::now();
  if (quiet_ || total < 2 || now - last_drawn_ < std::chrono::milliseconds(50)) return;
  last_drawn_ = now;
  draw_bar(fmt::format("{}/{}", done, total), done, total);
}

void Console::show_activity(const std::string& what, std::size_t done, std::size_t total) {
  if (quiet_ || total == 0) return;
  const std::string caption = printable(fmt::format("{}/{} {}", done, total, what));
  if (terminal_width(stderr)) return draw_bar(caption, done, total);
  if (done <= 1 || 10 * done / total != 10 * (done - 1) / total) print_line("", "", caption);
}

void Console::draw_bar(const std::string& caption, std::size_t done, std::size_t total) {
  const std::optional<int> columns = terminal_width(stderr);
  if (!columns) return;

  const std::string count = caption.substr(0, std::max(*columns - 4, 0));
  const std::size_t length = std::clamp<int>(*columns - static_cast<int>(count.size()) - 4, 0, 40);
  const std::size_t filled = length * std::min(done, total) / total;
  print_error_stream(
      fmt::format("\r[{:#<{}}{:-<{}}] {}\x1b[K", "", filled, "", length - filled, count));
  bar_is_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(bar_is_shown_, false)) print_error_stream("\r\x1b[K");
}

void Console::print_line(std::string_view label, std::string_view color, std::string_view message) {
  const bool colored = !label.empty() && wants_color(stderr);
  print_error_stream(fmt::format(
      "{}{}\n", colored ? fmt::format("\x1b[{}m{}\x1b[0m", color, label) : std::string(label),
      printable(message)));
}

}  // namespace palkiln
