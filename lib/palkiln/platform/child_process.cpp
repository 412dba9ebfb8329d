#include "palkiln/platform/child_process.h"

#include <array>
#include <csignal>
#include <utility>
#include <vector>

#include "palkiln/platform/event_loop.h"
#include "palkiln/platform/module.h"
#include "palkiln/platform/system.h"

namespace palkiln {
namespace {

// Hears the next piece of one of the child's streams, and an empty piece at its end.
using OnPiece = std::function<void(std::string_view)>;

struct StreamReader {
  uv_pipe_t pipe{};
  OnPiece on_piece;
  std::array<char, 1 << 16> buffer{};

  uv_stream_t* stream() { return reinterpret_cast<uv_stream_t*>(&pipe); }

  void start() {
    pipe.data = this;
    const auto lend = [](uv_handle_t* handle, std::size_t, uv_buf_t* room) {
      auto& space = static_cast<StreamReader*>(handle->data)->buffer;
      *room = uv_buf_init(space.data(), space.size());
    };
    uv_read_start(stream(), lend, [](uv_stream_t* from, ssize_t count, const uv_buf_t* room) {
      if (count != 0)
        static_cast<StreamReader*>(from->data)
            ->on_piece(count < 0 ? "" : std::string_view(room->base, count));
      if (count < 0) uv_read_stop(from);
    });
  }
};

std::vector<char*> words_of(std::span<const std::string> command) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  return words;
}

// `status` is set when the process ends.
void spawn(EventLoop& loop, uv_process_t& process, std::span<const std::string> command,
           std::span<uv_stdio_container_t> streams, int& status, unsigned flags = 0) {
  std::vector<char*> words = words_of(command);
  const auto on_exit = [](uv_process_t* ended, std::int64_t code, int signal) {
    *static_cast<int*>(ended->data) = signal != 0 ? 128 + signal : static_cast<int>(code);
  };
  const uv_process_options_t options{.exit_cb = on_exit,
                                     .file = words[0],
                                     .args = words.data(),
                                     .flags = flags,
                                     .stdio_count = static_cast<int>(streams.size()),
                                     .stdio = streams.data()};
  process.data = &status;
  if (const int result = uv_spawn(loop.get(), &process, &options); result < 0)
    throw Error("{}", uv_strerror(result));
}

int run_and_listen(std::span<const std::string> command, OnPiece on_output, OnPiece on_errors) {
  int status = -1;
  uv_process_t process{};
  std::array<StreamReader, 2> readers{{{{}, std::move(on_output)}, {{}, std::move(on_errors)}}};
  uv_timer_t pulse{};
  EventLoop loop;

  // ThreadSanitizer holds a signal back while the thread that got it sleeps, as the studio's server
  // does in `accept`. If that signal told of the child's end, the loop would wait for ever. So the
  // loop sends itself the signal now and then, which only makes libuv look.
  constexpr int kPulseMilliseconds = 200;
  const auto look_for_the_end = [](uv_timer_t*) {
#ifdef SIGCHLD
    std::raise(SIGCHLD);
#endif
  };
  uv_timer_init(loop.get(), &pulse);
  uv_timer_start(&pulse, look_for_the_end, kPulseMilliseconds, kPulseMilliseconds);
  uv_unref(reinterpret_cast<uv_handle_t*>(&pulse));

  std::array<uv_stdio_container_t, 3> streams{};
  for (std::size_t i = 0; i < readers.size(); ++i) {
    uv_pipe_init(loop.get(), &readers[i].pipe, 0);
    streams[i + 1] = {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE),
                      {readers[i].stream()}};
  }
  spawn(loop, process, command, streams, status);
  for (StreamReader& reader : readers) reader.start();
  uv_run(loop.get(), UV_RUN_DEFAULT);
  return status;
}

}  // namespace

bool can_start_programs() { return true; }

int run_child_process(std::span<const std::string> command,
                      const std::function<void(std::string_view)>& on_line) {
  const auto by_lines = [&on_line, line = std::string()](std::string_view piece) mutable {
    for (const char c : piece.empty() ? "\n" : piece) {
      if (c != '\n' && c != '\r') line += c;
      if (c == '\n' && !line.empty()) on_line(std::exchange(line, {}));
    }
  };
  return run_and_listen(command, by_lines, by_lines);
}

std::optional<std::string> output_of(std::span<const std::string> command) try {
  std::string output;
  const int status = run_and_listen(
      command, [&](std::string_view piece) { output += piece; }, [](std::string_view) {});
  return status == 0 ? std::optional(output) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

int hand_over(const std::string& name, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), (own_folder() / name).string());
  replace_process(words_of(arguments).data());

  int status = -1;
  uv_process_t process{};
  EventLoop loop;
  std::array<uv_stdio_container_t, 3> streams{};
  for (int i = 0; i < std::ssize(streams); ++i) {
    streams[i].flags = UV_INHERIT_FD;
    streams[i].data.fd = i;
  }
  spawn(loop, process, arguments, streams, status);
  uv_run(loop.get(), UV_RUN_DEFAULT);
  return status;
}

void open_in_browser(const std::string& address) {
  std::vector<std::string> command = browser_command();
  command.push_back(address);
  int status = -1;
  uv_process_t process{};
  EventLoop loop;
  spawn(loop, process, command, {}, status, UV_PROCESS_DETACHED);
}

}  // namespace palkiln
