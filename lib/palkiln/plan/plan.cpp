#include "palkiln/plan/plan.h"

#include <algorithm>

#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"

namespace palkiln {

void Plan::note(const InputSet& inputs) {
  skipped += inputs.skipped();
  if (palette) warnings = palette->warnings;
  append(warnings, inputs.warnings());
}

Plan Plan::warn(Warnings more) && {
  append(warnings, std::move(more));
  return std::move(*this);
}

Plan single_step(std::optional<LoadedPalette> palette, Step step, const InputSet& pictures) {
  std::ranges::move(pictures.paths(), std::back_inserter(step.inputs));
  Plan result{std::move(palette), 1, [step = std::move(step)](std::size_t) { return step; }};
  result.note(pictures);
  return result;
}

void for_each_picture(const InputSet& inputs, Product& product,
                      const std::function<void(std::size_t, Warnings&)>& work) {
  std::vector<Warnings> warnings(inputs.size());
  std::vector<std::vector<Failure>> errors(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t i) {
    try {
      work(i, warnings[i]);
    } catch (const Error& error) {
      errors[i] = {failure_of(error)};
    } catch (const std::bad_alloc&) {
      errors[i] = {{"there is not enough memory for it", inputs[i].name()}};
    }
  });
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    std::ranges::move(warnings[i], std::back_inserter(product.warnings));
    append(product.errors, errors[i]);
  }
}

void check_extension(const Path& output, std::string_view extension) {
  if (output.has_extension() && extension_of(output) != extension) {
    throw UsageError("{}: this can only be written as {}", output.generic_string(), extension);
  }
}

Product make_product(const Step& step) try { return step.make(); } catch (const std::bad_alloc&) {
  throw Error("{}: there is not enough memory for it", step.source());
}

}  // namespace palkiln
