#include "palkiln/formats/atlas/atlas_listing.h"

#include <algorithm>
#include <set>

#include "palkiln/base/checksum.h"
#include "palkiln/base/json.h"
#include "palkiln/base/text.h"
#include "palkiln/color/oklab.h"
#include "palkiln/formats/c_source.h"
#include "palkiln/image/frame_names.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

constexpr std::string_view kColumns =
    "page, x, y, w, h, rotated, offset_x, offset_y, source_w, source_h, origin_x, origin_y";

// In an array, the page is the layer.
std::string numbers_of(const Sheet& sheet, std::size_t i) {
  const Sprite& s = sheet.sprites[i];
  const Placement& placement = sheet.layout.placements[i];
  return fmt::format("{},{},{},{},{},{:d},{},{},{},{},{},{}", sheet.is_array ? i : placement.page,
                     placement.frame.x, placement.frame.y, s.kept.width, s.kept.height,
                     placement.is_rotated, s.kept.x, s.kept.y, s.source_size.width,
                     s.source_size.height, s.origin.value_or(Point{}).x,
                     s.origin.value_or(Point{}).y);
}

// A spreadsheet takes a field that starts with a sign such as "=" or "+" for a formula, unless an
// apostrophe comes first.
std::string csv_field(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string as_csv(const Sheet& sheet) {
  std::string text = "name," + std::string(kColumns) + '\n';
  std::erase(text, ' ');
  for (std::size_t i = 0; i < sheet.sprites.size(); ++i)
    text += csv_field(sheet.sprites[i].name) + ',' + numbers_of(sheet, i) + '\n';
  return text;
}

std::string as_c_header(const Sheet& sheet, const std::string& prefix) {
  std::set<std::string> taken = {"COUNT"};
  std::string names, rows;
  for (std::size_t i = 0; i < sheet.sprites.size(); ++i) {
    std::string name = to_upper(c_identifier(sheet.sprites[i].name));
    while (!taken.insert(name).second) name += fmt::format("_{}", i);
    names += fmt::format("  {}_{},\n", to_upper(prefix), name);
    rows += fmt::format("  {{{},{}}},\n", c_string(sheet.sprites[i].name), numbers_of(sheet, i));
  }
  return c_file(prefix + "_frames",
                fmt::format("enum {{\n{1}  {4}_COUNT\n}};\n\nstatic const struct {0}_frame "
                            "{{\n  const char* name;\n  int {2};\n}} {0}_frames[] = {{\n{3}}};\n",
                            prefix, names, kColumns, rows, to_upper(prefix)));
}

std::string xml_text(const std::string& text) {
  std::string escaped;
  std::string valid = as_valid_utf8(printable(text));
  for (const std::string_view banned : {"\ufffe", "\uffff"}) {  // XML allows these two nowhere.
    for (std::size_t at = 0; (at = valid.find(banned, at)) != std::string::npos;)
      valid.replace(at, banned.size(), "?");
  }
  for (const char c : valid)
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  return escaped;
}

std::string as_svg(const Sheet& sheet) {
  constexpr int kGap = 16;
  std::vector<int> tops;
  std::string shapes;
  Size whole;
  for (const Size page : sheet.layout.pages) {
    tops.push_back(whole.height + (tops.empty() ? 0 : kGap));
    shapes += fmt::format(R"(<rect y="{}" width="{}" height="{}" fill="#26262a"/>)"
                          "\n",
                          tops.back(), page.width, page.height);
    whole = {std::max(whole.width, page.width), tops.back() + page.height};
  }
  for (std::size_t i = 0; i < sheet.sprites.size(); ++i) {
    const Placement& placement = sheet.layout.placements[i];
    const Rect r = placement.frame;
    const std::string& name = sheet.sprites[i].name;
    const double font =
        std::min({10.0, 1.6 * r.width / static_cast<double>(name.size() + 1), 0.8 * r.height});
    const Srgb8 color = to_srgb8(to_linear(from_polar(
        0.8, 0.08, crc32(as_bytes(animation_of(name).empty() ? name : animation_of(name))) % 360)));
    shapes += fmt::format(
        R"svg(<g transform="translate({0} {1})"><title>{5}</title><rect width="{2}" height="{3}" fill="#{4}" stroke="#26262a" stroke-width="0.5"/>)svg"
        R"(<text x="1" y="{6:.1f}" font-size="{6:.1f}">{5}</text></g>)"
        "\n",
        r.x, tops[placement.page] + r.y, r.width, r.height, to_hex(color), xml_text(name), font);
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="monospace">)"
      "\n{2}</svg>\n",
      whole.width, whole.height, shapes);
}

}  // namespace

void check_listing_path(const Path& path) {
  const std::string extension = extension_of(path);
  if (extension != ".svg" && extension != ".csv" && extension != ".h")
    throw UsageError("{}: a listing is written as .svg, .csv or .h", path.generic_string());
}

Bytes encode_listing(const Sheet& sheet, const Path& path) {
  const std::string extension = extension_of(path);
  return to_bytes(extension == ".svg"   ? as_svg(sheet)
                  : extension == ".csv" ? as_csv(sheet)
                                        : as_c_header(sheet, c_names_for(std::span(&path, 1))[0]));
}

}  // namespace palkiln
