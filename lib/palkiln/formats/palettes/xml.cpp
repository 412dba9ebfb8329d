// Palettes in XML.
//   Krita        a zip with colorset.xml. A ColorSetEntry holds a colour and its Position in a
//                grid. Entries stand by themselves or in a Group, which has a grid of its own.
//   Scribus      COLOR elements, with RGB="#rrggbb" or with R, G and B from 0 to 255.
//   LibreOffice  draw:color elements, with draw:color="#rrggbb".

#include <cmath>
#include <map>

#include <pugixml.hpp>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/color/color_space.h"
#include "palkiln/color/srgb.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/zip.h"

namespace palkiln {
namespace {

pugi::xml_document parse_xml(ByteView bytes) {
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
      !result)
    throw Error("byte {}: its XML is damaged: {}", result.offset, to_lower(result.description()));
  return document;
}

// Some releases of Krita write numbers with the user's decimal comma.
double number_in(pugi::xml_node node, const char* name) {
  std::string text = node.attribute(name).value();
  std::ranges::replace(text, ',', '.');
  const std::optional<double> number = to_double(text);
  if (!number || !std::isfinite(*number))
    throw Error("its {} is \"{}\"; expected a number", name, excerpt(text));
  return *number;
}

class KritaPalette {
 public:
  explicit KritaPalette(ByteView zip) : zip_(zip), members_(list_zip(zip)) {}

  PaletteFile read() {
    const pugi::xml_document document = parse_xml(member("colorset.xml").value_or(Bytes()));
    add_grid(document.document_element());
    for (const pugi::xml_node group : document.document_element().children("Group"))
      add_grid(group);
    return std::move(file_);
  }

 private:
  std::optional<Bytes> member(std::string_view name) const {
    const auto found = std::ranges::find(members_, name, &ZipEntry::name);
    if (found == members_.end()) return std::nullopt;
    return read_zip_entry(zip_, *found, kMaxSmallFileBytes);
  }

  void add_grid(pugi::xml_node grid) {
    std::vector<pugi::xml_node> entries;
    for (const pugi::xml_node entry : grid.children("ColorSetEntry")) entries.push_back(entry);
    std::ranges::stable_sort(entries, {}, [](pugi::xml_node entry) {
      const pugi::xml_node position = entry.child("Position");
      return std::pair(position.attribute("row").as_int(), position.attribute("column").as_int());
    });
    for (const pugi::xml_node entry : entries) {
      if (file_.colors.size() > kPaletteSize) return;
      file_.colors.push_back(in_context(fmt::format("swatch {}", file_.colors.size() + 1),
                                        [&] { return color_of(entry); }));
      file_.labels.emplace_back(
          std::string_view(grid.name()) == "Group" ? grid.attribute("name").value() : "");
    }
  }

  // A swatch names its profile. Krita leaves its built-in profiles out of the zip, and "g10" in the
  // name marks a linear profile.
  SrgbConverter converter_for(pugi::xml_node color) const {
    const std::string name = color.attribute("space").value();
    const pugi::xml_document list =
        parse_xml(member("profiles.xml").value_or(to_bytes("<Profiles/>")));
    const pugi::xml_node listed =
        list.document_element().find_child_by_attribute("name", name.c_str());
    if (const std::optional<Bytes> profile =
            member(listed.attribute("filename").as_string(name.c_str())))
      return SrgbConverter(ColorSpace::of_profile(*profile));
    return SrgbConverter(name.find("g10") != std::string::npos ? ColorSpace::linear()
                                                               : ColorSpace());
  }

  Srgb8 color_of(pugi::xml_node entry) {
    for (const pugi::xml_node color : entry.children()) {
      const std::string_view model = color.name();
      if (model == "Lab")
        return from_lab(number_in(color, "L"), number_in(color, "a"), number_in(color, "b"));
      if (!has_word("sRGB RGB Gray", model)) continue;
      const std::string space = color.attribute("space").value();
      if (!converters_.contains(space)) converters_.emplace(space, converter_for(color));
      const auto sample = [&](const char* name) {
        return number_in(color, model == "Gray" ? "g" : name);
      };
      return converters_.at(space)(sample("r"), sample("g"), sample("b"));
    }
    throw Error("it is neither RGB, grey nor Lab; save the palette as .gpl");
  }

  ByteView zip_;
  std::vector<ZipEntry> members_;
  std::map<std::string, SrgbConverter> converters_;
  PaletteFile file_;
};

Srgb8 color_of_element(pugi::xml_node element) {
  if (element.attribute("R"))
    return to_srgb8(
        Srgb{number_in(element, "R"), number_in(element, "G"), number_in(element, "B")});
  for (const char* name : {"RGB", "draw:color"}) {
    if (const std::optional<Srgb8> color = from_hex(element.attribute(name).value())) return *color;
  }
  throw Error("it is not RGB; save the palette as .gpl");
}

}  // namespace

bool is_krita_palette(ByteView bytes) { return zip_has(bytes, "colorset.xml"); }

PaletteFile decode_krita_palette(ByteView bytes, const PaletteReadOptions& /*options*/) {
  return KritaPalette(bytes).read();
}

bool is_xml_palette(ByteView bytes) {
  const std::string_view start = as_text(bytes).substr(0, 1024);
  return start.find("<SCRIBUSCOLORS") != std::string_view::npos ||
         start.find(":color-table") != std::string_view::npos;
}

PaletteFile decode_xml_palette(ByteView bytes, const PaletteReadOptions& /*options*/) {
  const pugi::xml_document document = parse_xml(bytes);
  PaletteFile file;
  for (const pugi::xml_node element : document.document_element().children()) {
    if (!has_word("COLOR draw:color", element.name())) continue;
    file.colors.push_back(in_context(fmt::format("swatch {}", file.colors.size() + 1),
                                     [&] { return color_of_element(element); }));
  }
  return file;
}

}  // namespace palkiln
