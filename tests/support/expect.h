#pragma once

#include <gmock/gmock.h>

#include "palkiln/values.h"

/// Expects an Error whose message holds `words`.
#define EXPECT_ERROR(statement, words) \
  EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<palkiln::Error>(testing::HasSubstr(words)))
