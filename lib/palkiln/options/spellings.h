// How users spell the enumerations of the installed headers, in flags, project keys and reports.
#pragma once

#include <array>

#include "palkiln/base/names.h"
#include "palkiln/core.h"
#include "palkiln/options.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

inline constexpr auto kMetricNames = std::to_array<Named<Metric>>({
    {"euclidean", Metric::kEuclidean},
    {"oklab", Metric::kOklab},
    {"oklab-tuned", Metric::kOklabTuned},
    {"rgb", Metric::kEuclidean},
});

inline constexpr auto kSoftAlphaNames = std::to_array<Named<SoftAlpha>>(
    {{"stipple", SoftAlpha::kStipple}, {"additive", SoftAlpha::kAdditive}});

inline constexpr auto kFilterNames =
    std::to_array<Named<Filter>>({{"area", Filter::kArea}, {"crisp", Filter::kCrisp}});

inline constexpr auto kDitherNames = std::to_array<Named<Dither>>({
    {"none", Dither::kNone},
    {"bayer", Dither::kBayer},
    {"pattern", Dither::kPattern},
    {"diffusion", Dither::kDiffusion},
});

inline constexpr auto kSolverNames =
    std::to_array<Named<Solver>>({{"ramp", Solver::kRamp}, {"nearest", Solver::kNearest}});

inline constexpr auto kBlendModeNames = std::to_array<Named<BlendMode>>(
    {{"alpha", BlendMode::kAlpha}, {"add", BlendMode::kAdd}, {"multiply", BlendMode::kMultiply}});

inline constexpr auto kAlphaModeNames = std::to_array<Named<AlphaMode>>(
    {{"straight", AlphaMode::kStraight}, {"premultiplied", AlphaMode::kPremultiplied}});

inline constexpr auto kRawHeaderNames = std::to_array<Named<RawHeader>>(
    {{"none", RawHeader::kNone}, {"u16", RawHeader::kU16}, {"u32", RawHeader::kU32}});

inline constexpr auto kEngineNames = std::to_array<Named<Engine>>({
    {"doom", Engine::kDoom},
    {"heretic", Engine::kHeretic},
    {"hexen", Engine::kHexen},
    {"quake", Engine::kQuake},
    {"build", Engine::kBuild},
});

}  // namespace palkiln
