# What both programs need to read a command line and to report.
add_library(palkiln-console STATIC palkiln/command_line.cpp palkiln/console.cpp palkiln/help.cpp
                                   palkiln/studio_command.cpp)
target_link_libraries(palkiln-console PUBLIC palkiln PRIVATE CLI11::CLI11)
if(MSVC)
  target_sources(palkiln-console INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/utf8.manifest)
elseif(WIN32)
  target_sources(palkiln-console INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/utf8.rc)
endif()

add_library(palkiln-commands STATIC palkiln/command.cpp)
target_link_libraries(palkiln-commands PUBLIC palkiln-console)

add_executable(palkiln-cli palkiln/main.cpp)
add_executable(palkiln::cli ALIAS palkiln-cli)
set_target_properties(palkiln-cli PROPERTIES OUTPUT_NAME palkiln EXPORT_NAME cli)
target_link_libraries(palkiln-cli PRIVATE palkiln-commands)
if(LINUX)
  target_link_options(palkiln-cli PRIVATE LINKER:--as-needed)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  add_executable(palkiln-manual palkiln/manual.cpp)
  target_link_libraries(palkiln-manual PRIVATE palkiln-commands)
  add_custom_command(TARGET palkiln-manual POST_BUILD COMMAND palkiln-manual
                                                              ${PROJECT_BINARY_DIR}/manual)
endif()
if(TARGET palkiln-oiio)
  add_dependencies(palkiln-cli palkiln-oiio)
endif()

add_subdirectory(palkiln-studio)

# One zip serves as an add-on in every Blender, and as an extension from 4.2 on.
if(PROJECT_IS_TOP_LEVEL)
  file(GLOB addon RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/blender CONFIGURE_DEPENDS
       blender/palkiln_sprites/*.py blender/palkiln_sprites/*.toml)
  list(TRANSFORM addon PREPEND blender/ OUTPUT_VARIABLE addon_files)
  add_custom_command(
    OUTPUT ${PROJECT_BINARY_DIR}/palkiln_sprites.zip
    COMMAND ${CMAKE_COMMAND} -E tar cf ${PROJECT_BINARY_DIR}/palkiln_sprites.zip --format=zip ${addon}
    DEPENDS ${addon_files}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/blender)
  add_custom_target(palkiln-addon ALL DEPENDS ${PROJECT_BINARY_DIR}/palkiln_sprites.zip)
endif()
