# With CMAKE_UNITY_BUILD on, the sources in one folder are compiled as one, so that their headers are
# parsed once. Two files in a folder can therefore not give one name to two private things.

function(palkiln_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    # A file that defines macros for a library's header stays alone.
    file(STRINGS ${source} macros REGEX "^#define")
    if(NOT macros)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
