# What `cmake --install` and CPack give. Every path in the tree is relative, so it can be moved.

include(CMakePackageConfigHelpers)
set(share ${CMAKE_INSTALL_DATADIR})
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/palkiln)

install(TARGETS palkiln-core palkiln palkiln-cli EXPORT palkilnTargets FILE_SET HEADERS)
install(FILES lib/runtime/palkiln_tex.h TYPE INCLUDE)
if(TARGET palkiln-oiio)
  install(TARGETS palkiln-oiio LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/palkiln)
endif()
if(TARGET palkiln-studio)
  install(TARGETS palkiln-studio)
endif()
install(FILES ${PROJECT_SOURCE_DIR}/build/web/palkiln.html DESTINATION ${share}/palkiln OPTIONAL)

install(EXPORT palkilnTargets NAMESPACE palkiln:: DESTINATION ${package_folder})
configure_package_config_file(cmake/palkilnConfig.cmake.in palkilnConfig.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(palkilnConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/palkilnConfig.cmake
              ${PROJECT_BINARY_DIR}/palkilnConfigVersion.cmake cmake/assets.cmake
        DESTINATION ${package_folder})

install(DIRECTORY palettes DESTINATION ${share}/palkiln FILES_MATCHING PATTERN *.pal)
install(DIRECTORY tools/blender DESTINATION ${share}/palkiln PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/palkiln_sprites.zip DESTINATION ${share}/palkiln/blender)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN example EXCLUDE)
if(TARGET palkiln-manual)
  set(manual ${PROJECT_BINARY_DIR}/manual)
  install(FILES ${manual}/palkiln.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manual}/palkiln DESTINATION ${share}/bash-completion/completions)
  install(FILES ${manual}/_palkiln DESTINATION ${share}/zsh/vendor-completions)
  install(FILES ${manual}/palkiln.fish DESTINATION ${share}/fish/vendor_completions.d)
endif()

if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(LINUX)
  set(CPACK_GENERATOR DEB TGZ)
else()
  set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_PACKAGE_CONTACT "The palkiln project")
set(CPACK_PACKAGE_DESCRIPTION "Matches renders to a palette, and makes colormaps, atlases and WADs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only for programs that link the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libdeflate-dev, libfmt-dev, libgif-dev, libhwy-dev, liblcms2-dev, libminizip-dev, libpugixml-dev, libtbb-dev, libuv1-dev, libxxhash-dev, pkg-config")
include(CPack)
