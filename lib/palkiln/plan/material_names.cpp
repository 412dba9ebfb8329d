#include "palkiln/plan/material_names.h"

#include "palkiln/bake/material_painter.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/png/png_passes.h"

namespace palkiln {

std::vector<Material> materials_in_file(const Path& file) try {
  constexpr std::size_t kLongestList = 1 << 17;
  if (extension_of(file) != ".png" || !file_status(file).value_or(FileStatus{}).is_regular)
    return {};
  return materials_in_png(read_file_part(file, 0, kLongestList));
} catch (const Error&) {
  return {};  // The step that converts the file will report the error.
}

void add_material_names(const Plan& plan, std::set<std::string>& names) {
  for (std::size_t i = 0; i < plan.size; ++i) {
    for (const Path& input : plan.step(i).inputs) {
      for (const Material& material : materials_in_file(input)) names.insert(material.name);
    }
  }
}

Warnings warn_of_unfit_ties(std::span<const std::string> ties, const std::set<std::string>& names) {
  const std::string known =
      names.empty() ? "no picture has any; the Blender add-on gives frames theirs"
                    : "there are " + printable(join(std::vector(names.begin(), names.end()), ", "));
  Warnings warnings;
  for (const std::string& text : ties) {
    const MaterialTie tie{std::string(trimmed(text.substr(0, text.rfind('='))))};
    if (std::ranges::none_of(names, std::bind_front(fits_material, tie)))
      warnings.push_back({Warning::Kind::kIdleOption,
                          Message::format("{}: \"{}\" fits no material; {}", Flag("--material"),
                                          printable(tie.name), known)});
  }
  return warnings;
}

}  // namespace palkiln
