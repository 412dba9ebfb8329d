cmake_minimum_required(VERSION 3.25)
project(
  palkiln
  VERSION 3.0.0
  DESCRIPTION "Bakes true-colour art into textures and shade tables for 256-colour games"
  LANGUAGES C CXX)

set(PALKILN_OIIO module CACHE STRING "How OpenImageIO is used: module or off")
set_property(CACHE PALKILN_OIIO PROPERTY STRINGS module off)
option(PALKILN_TESTS "Build the tests and the kernel benchmarks" OFF)
set(PALKILN_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

# A folder of sources is compiled as one, which about halves the time of a whole build.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/unity.cmake)
include(cmake/assets.cmake)

add_subdirectory(lib)
if(EMSCRIPTEN)
  add_subdirectory(tools/palkiln-studio)
  return()
endif()
add_subdirectory(tools)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
if(PALKILN_SANITIZE MATCHES fuzzer)
  add_subdirectory(tests/fuzz)
elseif(PALKILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
