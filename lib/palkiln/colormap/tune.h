#pragma once
#include <cstdlib>
#define TUNE(n, d)                                                        \
  ([] {                                                                   \
    static const float v = getenv("T_" #n) ? atof(getenv("T_" #n)) : (d); \
    return v;                                                             \
  }())
