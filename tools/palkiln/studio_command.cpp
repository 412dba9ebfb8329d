#include "studio_command.h"

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/platform/child_process.h"

namespace palkiln {

Command studio_command(std::string name,
                       const std::function<int(const StudioOptions&, const OptionList&)>& run) {
  const auto bind = [run] {
    const auto options = std::make_shared<StudioOptions>();
    OptionList list;
    list.inputs(options->inputs, "A project or its folder (default here), and pictures to try");
    list.flag("no-open", options->stays_closed, "Only print the address, and open no browser")
        .is_common = true;
    list.integer("port", options->port, 0, 65535, "The port on 127.0.0.1; 0 for any free one");
    add_palette_options(list, options->palette);
    return Action{list, [run, options, list](Console& /*console*/) { return run(*options, list); }};
  };
  return {std::move(name),
          "Edit a palette in the browser, and see the game lit by it as you drag",
          {"palkiln studio", "palkiln studio -p desert", "palkiln studio -p game.pal renders"},
          bind};
}

int start_studio(const StudioOptions& options, const OptionList& list) {
  std::vector<std::string> words;
  for (const Option& option : list) {
    if (option.is_given && !option.is_positional) append(words, option.arguments());
  }
  for (const Path& input : options.inputs)
    words.push_back((input.string().starts_with('-') ? "." / input : input).string());
  return in_context("cannot start palkiln-studio, which is built where cpp-httplib is found",
                    [&] { return hand_over("palkiln-studio", words); });
}

}  // namespace palkiln
