#include "palkiln/quantize/error_feedback.h"

namespace palkiln {

ErrorFeedback::ErrorFeedback(const Palette& palette, const IndexSet& entries,
                             const Matcher& matcher)
    : palette_(palette),
      entries_(entries),
      matcher_(matcher),
      fallback_(palette, entries, Metric::kEuclidean) {
  for (int index = 0; index < palette.size(); ++index) lights_[index] = Light::of(palette[index]);
}

}  // namespace palkiln
