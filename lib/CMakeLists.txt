file(GLOB_RECURSE sources CONFIGURE_DEPENDS palkiln/*.cpp)
file(GLOB module_sources CONFIGURE_DEPENDS palkiln/formats/oiio/module/*.cpp)
list(REMOVE_ITEM sources ${module_sources})
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/platform/posix/[^/]*$")
else()
  list(FILTER sources EXCLUDE REGEX "/platform/windows/[^/]*$")
endif()
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/platform/(child_process|threads).cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/platform/web/[^/]*$")
endif()

# The core: values and bytes. It opens no file, and starts no thread.
set(core_sources ${CMAKE_CURRENT_SOURCE_DIR}/palkiln/core.cpp)
foreach(folder base color palette image quantize colormap analysis atlas preview compose bake formats)
  file(GLOB_RECURSE found palkiln/${folder}/*.cpp)
  list(APPEND core_sources ${found})
endforeach()
list(REMOVE_ITEM core_sources ${module_sources})
list(REMOVE_ITEM sources ${core_sources})

add_library(palkiln-core STATIC ${core_sources})
add_library(palkiln::core ALIAS palkiln-core)
set_target_properties(palkiln-core PROPERTIES EXPORT_NAME core)
palkiln_unite_folders(palkiln-core ${core_sources})
target_compile_features(palkiln-core PUBLIC cxx_std_20)
target_sources(palkiln-core PUBLIC FILE_SET HEADERS FILES palkiln/values.h palkiln/options.h palkiln/core.h)
target_include_directories(palkiln-core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/runtime>)
target_link_libraries(
  palkiln-core
  PUBLIC fmt::fmt
  PRIVATE hwy::hwy PkgConfig::libdeflate PkgConfig::libxxhash GIF::GIF PkgConfig::minizip ZLIB::ZLIB
          PkgConfig::lcms2 pugixml::pugixml $<BUILD_INTERFACE:Eigen3::Eigen>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# toml++ is compiled in from its headers, as each shared library slows every start.
target_include_directories(palkiln-core SYSTEM PRIVATE ${TOML_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR})
set_property(SOURCE palkiln/base/version.cpp PROPERTY COMPILE_DEFINITIONS
                                                      PALKILN_VERSION="${PROJECT_VERSION}")
# Otherwise GCC vectorizes no loop that compares floats. The results are the same.
set_property(SOURCE palkiln/colormap/lattice.cpp palkiln/colormap/entry_set.cpp
             PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)
palkiln_embed(palkiln-core embedded_palettes palettes/desert.toml palettes/vga.pal)

# The rest: files, threads, jobs and projects.
add_library(palkiln STATIC ${sources})
add_library(palkiln::palkiln ALIAS palkiln)
palkiln_unite_folders(palkiln ${sources})
target_sources(palkiln PUBLIC FILE_SET HEADERS FILES palkiln/palkiln.h)
target_link_libraries(palkiln PUBLIC palkiln-core PRIVATE PkgConfig::libuv)
if(NOT EMSCRIPTEN)
  target_link_libraries(palkiln-core PRIVATE Threads::Threads)
  target_link_libraries(palkiln PRIVATE TBB::tbb ${CMAKE_DL_LIBS})
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  # See palkiln/platform/windows/utf8_paths.cpp.
  target_link_options(palkiln PUBLIC LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
endif()
if(PALKILN_SANITIZE MATCHES "thread")
  set_property(SOURCE palkiln/platform/threads.cpp PROPERTY COMPILE_DEFINITIONS
                                                            PALKILN_THREAD_SANITIZER)
endif()
file(GLOB carried RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS palkiln/report/page/*
     palkiln/jobs/preview/materials/*.toml
     ${PROJECT_SOURCE_DIR}/tools/blender/palkiln_sprites/*.py)
palkiln_embed(palkiln embedded_files lib/palkiln/report/font.txt ${carried})

if(PALKILN_OIIO STREQUAL "module")
  add_library(palkiln-oiio MODULE ${module_sources})
  target_link_libraries(palkiln-oiio PRIVATE palkiln-core PkgConfig::OpenImageIO PkgConfig::libtiff
                                             PkgConfig::libwebp)
  # The build tree is laid out as the installed one, so one relative path finds the module in both.
  set(folder ${CMAKE_INSTALL_LIBDIR}/palkiln)
  file(RELATIVE_PATH from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/palkiln)
  set_target_properties(
    palkiln-oiio PROPERTIES PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON
                            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  # So that a program which links the library finds it too.
  if(NOT WIN32)
    target_link_options(palkiln INTERFACE
                        "$<INSTALL_INTERFACE:LINKER:-rpath$<COMMA>$<INSTALL_PREFIX>/${folder}>")
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(palkiln-oiio PROPERTIES EXCLUDE_FROM_ALL OFF)
    set(CMAKE_INSTALL_FULL_LIBDIR ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})
  endif()
  set_property(
    SOURCE palkiln/sources/system_services.cpp
    PROPERTY COMPILE_DEFINITIONS PALKILN_OIIO_MODULE="palkiln-oiio${CMAKE_SHARED_MODULE_SUFFIX}"
             PALKILN_MODULE_FOLDER_FROM_BIN="${from_bin}"
             PALKILN_MODULE_FOLDER="${CMAKE_INSTALL_FULL_LIBDIR}/palkiln")
endif()
