#include "palkiln/report/page_files.h"

#include <algorithm>
#include <string>

#include "palkiln/base/lists.h"
#include "palkiln/base/path.h"

namespace palkiln {

Bytes assemble_page(std::string_view name, std::span<const EmbeddedFile> own) {
  const auto found = std::ranges::find(
      own, name, [](const EmbeddedFile& file) { return Path(file.path).filename().string(); });
  std::string_view rest =
      as_text(found != own.end() ? found->bytes
                                 : embedded_file("lib/palkiln/report/page/" + std::string(name)));
  Bytes page;
  while (name.ends_with(".html") && rest.find("{{") != std::string_view::npos) {
    const std::size_t open = rest.find("{{"), close = rest.find("}}", open);
    append(page, to_bytes(rest.substr(0, open)));
    append(page, assemble_page(rest.substr(open + 2, close - open - 2), own));
    rest.remove_prefix(close + 2);
  }
  append(page, to_bytes(rest));
  return page;
}

}  // namespace palkiln
