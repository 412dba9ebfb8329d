# The `fuzz` preset builds these to search for faults. The `sanitizers` preset links them to the
# library that it has, which does not report coverage, and only replays their seeds.

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  get_filename_component(target ${source} NAME_WE)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE palkiln)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)

  if(NOT PALKILN_SANITIZE MATCHES "fuzzer")
    string(REPLACE "_fuzzer" "" name ${target})
    add_test(NAME fuzz.${name}
             COMMAND ${PALKILN_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/seeds.py --replay
                     $<TARGET_FILE:${target}> $<TARGET_FILE:palkiln-cli> ${name} seeds/${name})
  endif()
endforeach()
target_link_libraries(studio_fuzzer PRIVATE palkiln-studio-core)
