# palkiln_add_assets(TARGET PROJECT_FILE) runs `palkiln build` before TARGET is built; if there is no
# such target, it makes one that is part of "all". It runs every time, as palkiln knows best what is
# stale, and is quick when nothing is.
function(palkiln_add_assets target project_file)
  get_filename_component(project_file "${project_file}" ABSOLUTE)
  set(name ${target})
  if(TARGET ${target})
    string(MD5 hash "${project_file}")
    string(SUBSTRING ${hash} 0 6 hash)
    set(name ${target}-assets-${hash})
  endif()
  add_custom_target(${name} ALL COMMAND palkiln::cli build "${project_file}" VERBATIM)
  if(NOT name STREQUAL target)
    add_dependencies(${target} ${name})
  endif()
endfunction()
