// The browser's shell: what worker.js calls. The project's files are on Emscripten's disk in
// memory, so all that lies below this reads and writes as it does natively.

#include "opening.h"
#include "palkiln/base/text.h"
#include "palkiln/sources/inputs.h"
#include "project_zip.h"
#include "shared_studio.h"

namespace palkiln {
namespace {

// The same numbers are in worker.js.
enum class Told { kAnswer, kError, kState };
using Listener = void (*)(Told, const char* text, std::size_t size);

Listener listener = nullptr;
std::optional<SharedStudio> studio;

void tell(Told kind, std::string_view text) { listener(kind, text.data(), text.size()); }

// A folder of loose pictures is a game that is not started yet.
std::vector<Path> loose_inputs() try {
  const std::vector<Path> here = {"."};
  return !is_folder("renders") && InputSet(here).size() > 0 ? here : std::vector<Path>();
} catch (const NoPictures&) {
  return {};
}

void open_working_folder() {
  Workbench bench =
      file_status(kProjectFileName) ? Workbench(kProjectFileName) : loose_workbench(loose_inputs());
  studio.emplace(studio_with_left_overs(std::move(bench)),
                 [](const std::string& state) { tell(Told::kState, state); });
}

Bytes answer(std::string_view request, const std::string& name, ByteView body) {
  if (request == "pack") return pack_folder(name);
  if (request == "unpack") {
    unpack_into(name, body);
  } else if (request == "open") {
    open_working_folder();
  } else if (!studio) {
    throw Error("no project is open");
  } else if (request == "act") {
    return to_bytes(studio->act(Json::parse(as_text(body))));
  } else if (request == "draw") {
    return studio->draw(Json::parse(as_text(body)));
  } else if (request == "drop") {
    return to_bytes(studio->drop(name, to_bytes(body)));
  } else if (request == "render") {
    return to_bytes(studio->render_next(false) ? "more" : "");
  } else if (request == "follow") {
    studio->follow_disk();
  }
  return {};
}

}  // namespace

/// `on_told` hears each new state while the request runs, and then its answer or its error.
extern "C" void palkiln_request(const char* request, const char* name, const std::uint8_t* body,
                                std::size_t size, Listener on_told) {
  listener = on_told;
  try {
    tell(Told::kAnswer, as_text(answer(request, name, {body, size})));
  } catch (const std::bad_alloc&) {
    tell(Told::kError, "the browser has not enough memory for that");
  } catch (const std::exception& error) {
    tell(Told::kError, as_valid_utf8(error.what()));
  }
}

}  // namespace palkiln
