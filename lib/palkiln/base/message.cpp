#include "palkiln/values.h"

namespace palkiln {

Flag::Flag(std::string_view flag) : Message(flag) {
  const std::string_view name = flag == "-p" ? "palette" : flag == "-o" ? "output" : flag.substr(2);
  mentions_.push_back({std::string(name), "", 0, size()});
}

void Flag::add_value(const std::string& value) {
  append(' ' + value);
  mentions_[0].value = value;
  mentions_[0].size = size();
}

Message& Message::operator+=(const Message& more) {
  for (Mention mention : std::vector(more.mentions_)) {  // A copy, as `more` may be this message.
    mention.offset += size();
    mentions_.push_back(std::move(mention));
  }
  append(more);
  return *this;
}

std::string Message::spelled(const std::function<std::string(const Mention&)>& spell) const {
  std::string text;
  std::size_t done = 0;
  for (const Mention& mention : mentions_) {
    const std::string spelling = spell(mention);
    if (spelling.empty()) continue;
    text += substr(done, mention.offset - done) + spelling;
    done = mention.offset + mention.size;
  }
  return text + substr(done);
}

// fmt does not tell where in its result an argument went, so we give it one field at a time. fmt
// has already checked `format` at compile time.
Message Message::format_fields(fmt::string_view format, fmt::format_args args,
                               std::initializer_list<const Message*> messages) {
  Message result;
  std::size_t next_index = 0;
  for (std::string_view rest(format.data(), format.size()); !rest.empty();) {
    const bool is_escape = rest.starts_with("{{") || rest.starts_with("}}");
    if (is_escape || rest[0] != '{') {
      result.push_back(rest[0]);
      rest.remove_prefix(is_escape ? 2 : 1);
      continue;
    }
    // A field is "{INDEX:STYLE}", and either part may be left out.
    const std::string field(rest.substr(1, rest.find('}') - 1));
    rest.remove_prefix(field.size() + 2);
    const std::size_t colon = std::min(field.find(':'), field.size());
    const std::size_t index = colon == 0 ? next_index++ : std::stoul(field);
    const Message* message = std::data(messages)[index];
    result +=
        message != nullptr
            ? *message
            : Message(fmt::vformat(fmt::format("{{{}{}}}", index, field.substr(colon)), args));
  }
  return result;
}

}  // namespace palkiln
