file(GLOB sources CONFIGURE_DEPENDS palkiln/*.cpp)

add_executable(palkiln-cli ${sources})
set_target_properties(palkiln-cli PROPERTIES OUTPUT_NAME palkiln)
target_link_libraries(palkiln-cli PRIVATE palkiln CLI11::CLI11)
if(TARGET palkiln-oiio)
  add_dependencies(palkiln-cli palkiln-oiio)
endif()
