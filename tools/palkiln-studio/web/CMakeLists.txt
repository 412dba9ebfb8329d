# Any compiler takes this source, so the linter reads it too. scripts/build-web makes the page.
add_library(palkiln-web-shell OBJECT EXCLUDE_FROM_ALL project_zip.cpp shell.cpp)
target_link_libraries(palkiln-web-shell PUBLIC palkiln-studio-core)
if(NOT EMSCRIPTEN)
  target_sources(palkiln-web-shell PRIVATE ${PROJECT_SOURCE_DIR}/lib/palkiln/platform/web/worker.cpp)
  return()
endif()

# The time goes into the core. The rest is compiled for size.
foreach(target palkiln palkiln-studio-core)
  target_compile_options(${target} PRIVATE -Os)
endforeach()

add_executable(palkiln-wasm)
target_link_libraries(palkiln-wasm PRIVATE palkiln-web-shell)
target_link_options(
  palkiln-wasm PRIVATE
  --no-entry -Wno-version-check -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_NAME=loadPalkiln -sDYNAMIC_EXECUTION=0
  -sINCOMING_MODULE_JS_API=wasmBinary,locateFile -sFORCE_FILESYSTEM
  -sEXPORTED_FUNCTIONS=_palkiln_request,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,addFunction,ccall -sALLOW_TABLE_GROWTH
  -sSTACK_SIZE=8MB -sINITIAL_HEAP=128MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)

find_package(Python3 REQUIRED)
file(GLOB_RECURSE own CONFIGURE_DEPENDS *.css *.html *.js *.py)
file(GLOB_RECURSE shared CONFIGURE_DEPENDS ../page/* ${PROJECT_SOURCE_DIR}/lib/palkiln/report/page/*)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/palkiln.html
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/assemble.py $<TARGET_FILE:palkiln-wasm>
          ${PROJECT_BINARY_DIR}/palkiln.html
  DEPENDS palkiln-wasm ${own} ${shared}
  VERBATIM)
add_custom_target(palkiln-web DEPENDS ${PROJECT_BINARY_DIR}/palkiln.html)
