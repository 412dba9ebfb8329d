#include "recolor.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/text.h"
#include "palkiln/color/oklab.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

constexpr double kMostChroma = 0.33;

// The ways in which a file may spell the three channels of a colour, and what may stand between.
struct Spelling {
  std::string (*channel)(int value);
  std::string_view separators;
  int bits = 8;
};

constexpr auto kSpellings = std::to_array<Spelling>({
    {[](int value) { return std::string(1, static_cast<char>(value)); }, ""},
    {[](int value) { return std::string(1, static_cast<char>(value >> 2)); }, "", 6},
    {[](int value) { return fmt::format("{:02x}", value); }, ""},
    {[](int value) { return fmt::format("{:02X}", value); }, ""},
    {[](int value) { return std::to_string(value); }, " \t,"},
});

// `text`, with the colour that stands at `at` replaced. Nothing if `old` does not stand there.
std::optional<std::string> respell(std::string_view text, std::size_t at, const Spelling& spelling,
                                   Srgb8 old, Srgb8 now) {
  std::string added;
  std::size_t end = at;
  for (const auto channel : {&Srgb8::r, &Srgb8::g, &Srgb8::b}) {
    while (end > at && end < text.size() &&
           spelling.separators.find(text[end]) != std::string_view::npos)
      added += text[end++];
    const std::string word = spelling.channel(old.*channel);
    if (!text.substr(end).starts_with(word)) return std::nullopt;
    end += word.size();
    added += spelling.channel(now.*channel);
  }
  return std::string(text).replace(at, end - at, added);
}

// Tries each place where the old colour stands, and lets the palette's own reader judge the result.
std::optional<Bytes> patch_entry(ByteView bytes, const PaletteReadOptions& options, int index,
                                 Srgb8 color) {
  constexpr int kMostTries = 2048;
  const std::vector<Srgb8> old = decode_palette(bytes, options).colors;
  for (const Spelling& spelling : kSpellings) {
    std::vector<Srgb8> wanted = old;
    wanted.at(index) = round_to_bits(color, spelling.bits);
    int tries = 0;
    for (std::size_t at = 0; at < bytes.size() && tries < kMostTries; ++at) {
      const auto text = respell(as_text(bytes), at, spelling, old[index], color);
      if (!text) continue;
      ++tries;
      try {
        if (decode_palette(as_bytes(*text), options).colors == wanted) return to_bytes(*text);
      } catch (const Error&) {
        continue;  // That was no colour.
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Oklab color_in(const Json& edit, Srgb8 start) {
  if (!edit["hex"].is_null()) {
    const std::optional<Srgb8> color = from_hex(trimmed(edit["hex"].text()));
    if (!color)
      throw Error("found \"{}\"; expected a colour, as e8e4d8", excerpt(edit["hex"].text()));
    start = *color;
  }
  const Oklab own = to_oklab(start);
  const auto slider = [&](const char* name, double value, double most) {
    return edit[name].is_null() ? value : std::clamp(edit[name].number(), 0.0, most);
  };
  return from_polar(slider("lightness", own.l, 1), slider("chroma", chroma(own), kMostChroma),
                    slider("hue", hue(own), 360));
}

Json describe_color(Oklab color) {
  constexpr int kSteps = 16;
  const double l = color.l, c = chroma(color), h = hue(color);
  const auto slider = [](double value, double most, const auto& color_at) {
    Json::Array track;
    for (int i = 0; i <= kSteps; ++i)
      track.emplace_back(to_hex(into_gamut(color_at(most * i / kSteps))));
    return Json::Object{{"value", value}, {"track", track}};
  };
  return Json::Object{
      {"lightness", slider(l, 1, [&](double x) { return from_polar(x, c, h); })},
      {"chroma", slider(c, kMostChroma, [&](double x) { return from_polar(l, x, h); })},
      {"hue", slider(h, 360, [&](double x) { return from_polar(l, c, x); })}};
}

std::vector<Srgb8> shift_colors(std::span<const Srgb8> colors, Oklab goal) {
  constexpr double kGrey = 0.005, kEdge = 0.02;
  const Oklab from = to_oklab(colors[colors.size() / 2]);
  // A power keeps black and white where they are, and the colours in their order.
  const double old_lightness = std::clamp(from.l, kEdge, 1 - kEdge);
  const double power = std::log(std::clamp(goal.l, kEdge, 1 - kEdge)) / std::log(old_lightness);
  const double gain = chroma(goal) - chroma(from);
  std::vector<Srgb8> shifted;
  for (const Srgb8 color : colors) {
    const Oklab old = to_oklab(color);
    const bool has_hue = chroma(old) > kGrey && chroma(from) > kGrey;
    shifted.push_back(into_gamut(from_polar(
        std::pow(std::max(old.l, 0.0), power),
        chroma(old) +
            gain * (gain < 0 ? chroma(old) / chroma(from) : std::min(old.l / old_lightness, 1.0)),
        hue(goal) + (has_hue ? hue(old) - hue(from) : 0))));
  }
  shifted[colors.size() / 2] = into_gamut(goal);
  return shifted;
}

std::optional<Bytes> patch_palette(Bytes bytes, const PaletteReadOptions& options, int first,
                                   std::span<const Srgb8> colors) {
  // A game's own file has more in it that is made from these colours.
  if (bytes.empty() ||
      has_word("wad pk3 playpal build picture aseprite", decode_palette(bytes, options).format))
    return std::nullopt;
  for (const Srgb8 color : colors) {
    std::optional<Bytes> patched = patch_entry(bytes, options, first++, color);
    if (!patched) return std::nullopt;
    bytes = std::move(*patched);
  }
  return bytes;
}

}  // namespace palkiln
