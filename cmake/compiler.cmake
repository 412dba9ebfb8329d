# Settings for every target in this tree. They do not reach a project that includes ours.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
endif()
if(MINGW)
  # GCC cannot align the stack on Windows as wide vectors need, so they must be moved as if unaligned.
  add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>")
endif()

# The same input gives the same bytes everywhere: no fused multiply-add, and no sums whose order
# follows the vector width.
add_compile_definitions(EIGEN_DONT_VECTORIZE)
if(MSVC)
  add_compile_options(/fp:precise /utf-8 /permissive- /Zc:__cplusplus /Zc:preprocessor /bigobj)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow)
  # Designated initializers leave out fields on purpose.
  add_compile_options(-Wno-missing-field-initializers)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises these falsely inside std::string, std::vector and std::optional at -O2 and above.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds
                      -Wno-maybe-uninitialized)
endif()

if(LINUX)
  add_compile_options(-fno-semantic-interposition)
endif()
# Our kernels keep vectors in structs, which those of no fixed size do not allow.
set(unused_targets "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")

if(PALKILN_SANITIZE)
  add_compile_options(-fsanitize=${PALKILN_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${PALKILN_SANITIZE})
  # Each instruction set is one more copy of every kernel, and these are slow to instrument.
  string(APPEND unused_targets "|HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL")
endif()
# The resource compiler would hand these bars to a shell.
add_compile_definitions("$<$<COMPILE_LANGUAGE:CXX>:HWY_DISABLED_TARGETS=(${unused_targets})>")
