# Builds one of the small C libraries that we need on Windows and in the browser, for
# scripts/from-source.sh. Their own builds cannot cross-compile, or make only DLLs. PACKAGE is the
# Debian source package in SOURCE.
cmake_minimum_required(VERSION 3.25)
project(plain-library C)

# NAME is the library's, and MODULE the one that pkg-config knows it by.
function(plain_library name module)
  cmake_parse_arguments("" "" "FOLDER;LIBS" "SOURCES;HEADERS" ${ARGN})
  list(TRANSFORM _SOURCES PREPEND ${SOURCE}/)
  list(TRANSFORM _HEADERS PREPEND ${SOURCE}/)
  file(GLOB sources ${_SOURCES})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PRIVATE ${SOURCE} ${CMAKE_INSTALL_PREFIX}/include)
  install(TARGETS ${name})
  install(FILES ${_HEADERS} DESTINATION include/${_FOLDER})
  file(WRITE ${CMAKE_INSTALL_PREFIX}/lib/pkgconfig/${module}.pc
       "Name: ${module}\nDescription: ${PACKAGE}\nVersion: 0\n"
       "Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name} ${_LIBS}\n")
endfunction()

if(PACKAGE STREQUAL zlib)
  plain_library(z zlib SOURCES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c HEADERS zlib.h zconf.h)
elseif(PACKAGE STREQUAL minizip)
  plain_library(minizip minizip SOURCES ioapi.c unzip.c zip.c HEADERS ioapi.h unzip.h zip.h
                FOLDER minizip LIBS -lz)
elseif(PACKAGE STREQUAL giflib)
  plain_library(gif gif SOURCES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c HEADERS gif_lib.h)
elseif(PACKAGE STREQUAL lcms2)
  include_directories(${SOURCE}/include)
  plain_library(lcms2 lcms2 SOURCES src/*.c HEADERS include/lcms2.h)
elseif(PACKAGE STREQUAL libdeflate)
  plain_library(deflate libdeflate SOURCES lib/*.c lib/x86/*.c HEADERS libdeflate.h)
elseif(PACKAGE STREQUAL xxhash)
  plain_library(xxhash libxxhash SOURCES xxhash.c HEADERS xxhash.h)
elseif(PACKAGE STREQUAL libuv1 AND EMSCRIPTEN)
  # Only its calls for files and the environment are used, and the linker drops the rest.
  add_compile_definitions(_GNU_SOURCE)
  include_directories(${SOURCE}/include ${SOURCE}/src)
  set(unix async core fs no-proctitle process signal thread)
  list(TRANSFORM unix REPLACE ".+" "src/unix/\\0.c")
  plain_library(uv libuv SOURCES src/*.c ${unix} HEADERS include/uv.h)
  install(DIRECTORY ${SOURCE}/include/uv TYPE INCLUDE)
elseif(PACKAGE STREQUAL libuv1)
  add_compile_definitions(WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0602)
  include_directories(${SOURCE}/include ${SOURCE}/src)
  plain_library(uv libuv SOURCES src/*.c src/win/*.c HEADERS include/uv.h
                LIBS "-lpsapi -liphlpapi -luserenv -lws2_32 -ldbghelp")
  install(DIRECTORY ${SOURCE}/include/uv TYPE INCLUDE)
endif()
