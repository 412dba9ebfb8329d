#include "palkiln/platform/encodings.h"

#include <iconv.h>

#include "palkiln/base/error.h"

namespace palkiln {

std::string to_utf8(ByteView bytes, const char* encoding) {
  std::string source(as_text(bytes));
  std::string text(3 * bytes.size(), '\0');
  char* in = source.data();
  char* out = text.data();
  std::size_t unread = source.size();
  std::size_t room = text.size();

  const iconv_t converter = ::iconv_open("UTF-8", encoding);
  if (converter == reinterpret_cast<iconv_t>(-1))
    throw Error("this system cannot read {}", encoding);
  ::iconv(converter, &in, &unread, &out, &room);
  ::iconv_close(converter);
  if (unread != 0) throw Error("byte {}: this is not valid {}", bytes.size() - unread, encoding);
  return text.substr(0, text.size() - room);
}

}  // namespace palkiln
