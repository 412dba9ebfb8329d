# A game's project. PALKILN_GIT names a repository to fetch; without it palkiln must be installed.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(PALKILN_GIT)
  include(FetchContent)
  FetchContent_Declare(palkiln GIT_REPOSITORY ${PALKILN_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(palkiln)
else()
  find_package(palkiln 1.1 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE palkiln::palkiln)
palkiln_add_assets(game palkiln.toml)

add_executable(in_memory in_memory.cpp)
target_link_libraries(in_memory PRIVATE palkiln::core)

# The test makes this source from the manual.
add_executable(manual manual.cpp)
target_link_libraries(manual PRIVATE palkiln::palkiln)
