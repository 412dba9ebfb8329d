find_package(benchmark QUIET)
find_package(GTest REQUIRED)

# The system's own, as that is the one which sees the system's packages.
find_program(PALKILN_PYTHON python3 HINTS /usr/bin REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
# The builds for other systems go without RapidCheck, and so without the test of random options.
option(PALKILN_PROPERTY_TESTS "Build the tests that need RapidCheck" ON)
if(PALKILN_PROPERTY_TESTS)
  find_package(rapidcheck REQUIRED)
else()
  list(FILTER sources EXCLUDE REGEX "properties_test")
endif()
add_executable(palkiln-tests ${sources})
palkiln_unite_folders(palkiln-tests ${sources})
target_include_directories(palkiln-tests PRIVATE .)
target_compile_definitions(palkiln-tests PRIVATE PALKILN_ROOT="${PROJECT_SOURCE_DIR}")
target_compile_definitions(palkiln-tests PRIVATE PALKILN_OIIO="${PALKILN_OIIO}")
# The work is done in the library, so optimising the tests would only slow the build.
target_compile_options(palkiln-tests PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
target_link_libraries(palkiln-tests PRIVATE palkiln-studio-core hwy::hwy GTest::gmock
                                            GTest::gtest_main $<TARGET_NAME_IF_EXISTS:rapidcheck>)
target_precompile_headers(palkiln-tests PRIVATE <gmock/gmock.h> <fmt/format.h> <filesystem>)
gtest_discover_tests(palkiln-tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

# These run the real program, and judge its files with code that owes nothing to ours.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
set(about_the_build PALKILN_BUILD=${PROJECT_BINARY_DIR} PALKILN_OIIO=${PALKILN_OIIO}
                    PALKILN_SANITIZE=${PALKILN_SANITIZE})
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE "test_" "cli." name ${name})
  add_test(NAME ${name} COMMAND ${PALKILN_PYTHON} -B -m pytest ${script})
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in"
                                          ENVIRONMENT "${about_the_build}")
endforeach()

# Each of these takes minutes under the sanitizers, so CI runs them in the release build alone.
# cli.same_bytes must stay off this list: the sanitizers' build is CI's only one with Clang.
set_tests_properties(cli.build cli.colormap_quality cli.docs cli.idle_options cli.large_pictures
                     cli.mods_load cli.scores cli.shading
                     PROPERTIES LABELS slow)

if(PALKILN_SANITIZE MATCHES "address" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_subdirectory(fuzz)
endif()

if(CMAKE_CROSSCOMPILING)
  return()
endif()
foreach(name report take_home atlas shader studio studio_stories)
  add_test(NAME browser.${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/browser/${name}.test.js)
  set_tests_properties(browser.${name} PROPERTIES ENVIRONMENT PALKILN_BUILD=${PROJECT_BINARY_DIR})
endforeach()

if(NOT benchmark_FOUND OR NOT LINUX)
  return()
endif()
find_path(STB_INCLUDE_DIR stb_rect_pack.h PATH_SUFFIXES stb)
if(STB_INCLUDE_DIR)
  add_executable(palkiln-stb-pack bench/stb_pack.cpp)
  target_include_directories(palkiln-stb-pack SYSTEM PRIVATE ${STB_INCLUDE_DIR})
endif()

add_executable(palkiln-kernels bench/kernels.cpp)
target_link_libraries(palkiln-kernels PRIVATE palkiln benchmark::benchmark_main)
add_executable(palkiln-walk bench/walk.cpp)
target_link_libraries(palkiln-walk PRIVATE palkiln)
add_executable(palkiln-floor bench/floor.cpp)
target_link_libraries(palkiln-floor PRIVATE PkgConfig::libdeflate)
