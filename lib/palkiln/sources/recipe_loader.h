#pragma once

#include "palkiln/bake/prepare.h"
#include "palkiln/sources/recipe_file.h"

namespace palkiln {

/// Reads a recipe, with its parts and the recipes that it includes. Errors give the file and line.
Recipe load_recipe(const Path& path, const NamedRanges& ranges, const Palette& palette,
                   const ConvertOptions& options, const BakeContext& context, Warnings& warnings);

}  // namespace palkiln
