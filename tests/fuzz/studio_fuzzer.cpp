// A line of JSON is a request from the studio's page. Nothing is saved.

#include "fuzz.h"
#include "palkiln/base/text.h"
#include "palkiln/project/init_job.h"
#include "recolor.h"
#include "views.h"
#include "workbench.h"

void palkiln::fuzz(ByteView bytes) {
  Workbench bench("fuzzed/palkiln.toml", to_bytes(starter_project("desert")));
  static const std::shared_ptr<const Look> kLook = [&] {
    const auto look = std::make_shared<Look>(
        Look::Request{.draft = bench.draft(), .is_loose = true, .is_quick = true});
    look->develop();
    return look;
  }();
  for (const std::string_view line : split(as_text(bytes), "\n")) {
    const Json request = Json::parse(line);
    if (request["do"].is_null()) {
      Views().draw(request, std::array{kLook});
    } else if (request["do"].text() == "color") {
      describe_color(color_in(request));
    } else {
      bench.edit(request, {});
      describe_ramps(bench.draft());
    }
  }
}
