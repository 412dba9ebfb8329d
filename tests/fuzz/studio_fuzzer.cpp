// A line of JSON is a request from the studio's page. Nothing is saved.

#include "fuzz.h"
#include "palkiln/base/text.h"
#include "palkiln/project/init_job.h"
#include "recolor.h"
#include "studio.h"
#include "views.h"

void palkiln::fuzz(ByteView bytes) {
  Workbench bench("fuzzed/palkiln.toml", to_bytes(starter_project("desert")));
  static const Sides kSides = [&] {
    const auto rendered = std::make_shared<RenderedDraft>(
        RenderedDraft::Request{.settled = bench.settled(), .is_loose = true, .is_quick = true});
    rendered->build_scene();
    return Sides{rendered};
  }();
  Studio studio(std::move(bench));
  for (const std::string_view line : split(as_text(bytes), "\n")) {
    const Json request = Json::parse(line);
    if (request["do"].is_null()) {
      Views().draw(request, kSides);
    } else if (request["do"].text() == "color") {
      describe_color(color_in(request));
    } else if (!has_word("save start theirs keep", request["do"].text())) {
      studio.act(request);
    }
  }
}
