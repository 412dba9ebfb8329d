// A program over the core alone.

#include <iostream>

#include <palkiln/core.h>

int main() try {
  palkiln::RgbaImage image({2, 2}, {10, 20, 30, 255});
  image.at(1, 0) = {200, 220, 240, 255};
  const palkiln::Converter converter({{palkiln::kBlack, palkiln::kWhite}});
  for (const int index : converter.convert(image).pixels) std::cout << index;
} catch (const palkiln::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
