#include "server.h"

#include <random>

#include <httplib.h>

#include "palkiln/base/embedded.h"
#include "palkiln/base/text.h"
#include "palkiln/report/page_files.h"

namespace palkiln {
namespace {

constexpr std::size_t kMostPictureBytes = 32 << 20, kMostRequestBytes = 64 << 10;

std::string new_secret() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

// Takes as long wherever the two differ.
bool is_same_secret(std::string_view a, std::string_view b) {
  unsigned difference = a.size() ^ b.size();
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

// The status with which a request is refused before its body is read, or 0. Any page in the browser
// can send requests to this machine, and one whose name is made to lead here can read the answers.
int refusal(const httplib::Request& request, const std::string& host, const std::string& root) {
  if (!is_same_secret(request.path.substr(0, root.size()), root) ||
      request.get_header_value("Host") != host ||
      (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host))
    return 403;
  if (request.method != "GET" && request.method != "POST") return 405;
  // Only a plain body tells its size beforehand.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding")) return 411;
  if (request.method == "GET") return 0;
  const std::optional<double> size = to_double(request.get_header_value("Content-Length"));
  if (!size || *size < 0) return 411;
  return *size > static_cast<double>(request.path == root + "drop" ? kMostPictureBytes
                                                                   : kMostRequestBytes)
             ? 413
             : 0;
}

// cpp-httplib compresses what it knows for text, which on this machine only costs time.
void reply(httplib::Response& response, std::string_view body,
           const char* type = "application/octet-stream") {
  response.set_content(body.data(), body.size(), type);
}

httplib::Server::Handler answering(std::function<std::string(const httplib::Request&)> answer) {
  return
      [answer = std::move(answer)](const httplib::Request& request, httplib::Response& response) {
        try {
          reply(response, answer(request));
        } catch (const std::exception& error) {
          response.status = 400;
          reply(response, as_valid_utf8(error.what()));
        }
      };
}

}  // namespace

void serve(SharedStudio& studio, int port,
           const std::function<void(const std::string&)>& on_ready) {
  constexpr std::size_t kThreads = 24;  // Each open connection takes one.
  constexpr const char* kLoopback = "127.0.0.1";
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(std::numeric_limits<int>::max());
  server.set_keep_alive_timeout(1);
  server.set_payload_max_length(kMostPictureBytes);
  // By default others could share the port. This only lets it be taken again straight after a stop,
  // which Windows allows anyway.
  server.set_socket_options([]([[maybe_unused]] auto socket) {
#ifndef _WIN32
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
#endif
  });
  server.set_default_headers(
      {{"Cache-Control", "no-store"},
       {"X-Content-Type-Options", "nosniff"},
       {"Referrer-Policy", "same-origin"},
       {"Content-Security-Policy",
        "default-src 'none'; connect-src 'self'; img-src data:; style-src 'unsafe-inline'; "
        "script-src 'unsafe-inline'; frame-ancestors 'none'"}});

  const int bound = port == 0                              ? server.bind_to_any_port(kLoopback)
                    : server.bind_to_port(kLoopback, port) ? port
                                                           : -1;
  if (bound < 0)
    throw Error("cannot listen on port {}; leave out --port, and a free one is taken", port);
  const std::string host = fmt::format("{}:{}", kLoopback, bound), root = '/' + new_secret() + '/';

  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const int status = refusal(request, host, root);
    if (status == 0) return httplib::Server::HandlerResponse::Unhandled;
    response.status = status;
    response.set_header("Connection", "close");
    reply(response,
          status == 403 ? "Open the address that palkiln studio printed."
                        : "The studio does not take this request.",
          "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  });
  server.Get(root, [](const httplib::Request& /*request*/, httplib::Response& response) {
    reply(response, as_text(assemble_page("studio.html", embedded_studio())),
          "text/html; charset=utf-8");
  });
  server.Get(root + "state", answering([&](const httplib::Request& request) {
               return studio.wait(to_int(request.get_param_value("after")).value_or(-1));
             }));
  server.Post(root + "act", answering([&](const httplib::Request& request) {
                return studio.act(Json::parse(request.body));
              }));
  server.Post(root + "draw", answering([&](const httplib::Request& request) {
                return std::string(as_text(studio.draw(Json::parse(request.body))));
              }));
  server.Post(root + "drop", answering([&](const httplib::Request& request) {
                return studio.drop(request.get_param_value("name"), to_bytes(request.body));
              }));

  on_ready("http://" + host + root);
  if (!server.listen_after_bind()) throw Error("the studio can take no more requests");
}

}  // namespace palkiln
