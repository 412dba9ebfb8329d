# The studio itself. native/ and web/ each hold a shell around it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(palkiln-studio-core STATIC EXCLUDE_FROM_ALL ${sources})
palkiln_unite_folders(palkiln-studio-core ${sources})
target_include_directories(palkiln-studio-core PUBLIC .)
target_link_libraries(palkiln-studio-core PUBLIC palkiln)

file(GLOB page RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS page/*)
add_subdirectory(web)
if(NOT EMSCRIPTEN)
  add_subdirectory(native)
endif()
