file(GLOB_RECURSE sources CONFIGURE_DEPENDS palkiln/*.cpp)
file(GLOB module_sources CONFIGURE_DEPENDS palkiln/formats/oiio/module/*.cpp)
list(REMOVE_ITEM sources ${module_sources})
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/platform/posix/[^/]*$")
else()
  list(FILTER sources EXCLUDE REGEX "/platform/windows/[^/]*$")
endif()

add_library(palkiln STATIC ${sources})
add_library(palkiln::palkiln ALIAS palkiln)
palkiln_unite_folders(palkiln ${sources})
target_compile_features(palkiln PUBLIC cxx_std_20)

# palkiln.h and what it includes. Nothing can be taken off this list once it is released.
set(public_headers
    palkiln base/error base/version color/ciede2000 color/metric color/oklab color/srgb
    colormap/blend colormap/colormap image/image image/raster palette/engine palette/index_set
    palette/palette quantize/quantize_options bake/bake_options formats/file_options image/tone
    options/convert_options palette/ramp_pair)
list(TRANSFORM public_headers REPLACE ".+" "palkiln/\\0.h")
target_sources(palkiln PUBLIC FILE_SET HEADERS FILES ${public_headers})
target_include_directories(palkiln PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                          $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/runtime>)
target_link_libraries(
  palkiln
  PUBLIC fmt::fmt
  PRIVATE hwy::hwy TBB::tbb PkgConfig::libdeflate PkgConfig::libxxhash GIF::GIF
          PkgConfig::libuv PkgConfig::minizip ZLIB::ZLIB ${CMAKE_DL_LIBS}
          $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(NOT WIN32)
  target_link_libraries(palkiln PRIVATE Iconv::Iconv)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  # See palkiln/platform/windows/utf8_paths.cpp.
  target_link_options(palkiln PUBLIC LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
endif()
# toml++ and stb are compiled in from their headers, as each shared library slows every start.
target_include_directories(
  palkiln SYSTEM
  PRIVATE ${TOML_INCLUDE_DIR} ${STB_INCLUDE_DIR})
set_property(SOURCE palkiln/base/version.cpp PROPERTY COMPILE_DEFINITIONS
                                                      PALKILN_VERSION="${PROJECT_VERSION}")
if(PALKILN_SANITIZE MATCHES "thread")
  set_property(SOURCE palkiln/base/parallel.cpp PROPERTY COMPILE_DEFINITIONS
                                                         PALKILN_THREAD_SANITIZER)
endif()
file(GLOB carried RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS palkiln/report/page/*
     palkiln/jobs/preview/materials/*.toml
     ${PROJECT_SOURCE_DIR}/tools/blender/palkiln_sprites/*.py)
palkiln_embed(palkiln palettes/desert.pal palettes/vga.pal lib/palkiln/report/font.txt ${carried})

if(PALKILN_OIIO STREQUAL "module")
  add_library(palkiln-oiio MODULE ${module_sources})
  target_link_libraries(palkiln-oiio PRIVATE palkiln PkgConfig::OpenImageIO PkgConfig::libtiff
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
    SOURCE palkiln/formats/oiio/oiio.cpp
    PROPERTY COMPILE_DEFINITIONS PALKILN_OIIO_MODULE="palkiln-oiio${CMAKE_SHARED_MODULE_SUFFIX}"
             PALKILN_MODULE_FOLDER_FROM_BIN="${from_bin}"
             PALKILN_MODULE_FOLDER="${CMAKE_INSTALL_FULL_LIBDIR}/palkiln")
elseif(PALKILN_OIIO STREQUAL "linked")
  target_sources(palkiln PRIVATE ${module_sources})
  target_link_libraries(palkiln PRIVATE PkgConfig::OpenImageIO PkgConfig::libtiff PkgConfig::libwebp)
  set_property(SOURCE palkiln/formats/oiio/oiio.cpp PROPERTY COMPILE_DEFINITIONS PALKILN_OIIO_LINKED)
endif()
