# Every library comes from the system. scripts/packages.sh has their Debian names.

find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(libxxhash REQUIRED IMPORTED_TARGET libxxhash)

string(TOLOWER "${PALKILN_OIIO}" PALKILN_OIIO)
if(PALKILN_OIIO MATCHES "^(module|linked)$")
  # Debian's CMake package for it names an OpenCV folder that is not installed.
  pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO>=2.4)
elseif(NOT PALKILN_OIIO STREQUAL "off")
  message(FATAL_ERROR "PALKILN_OIIO is \"${PALKILN_OIIO}\"; expected module, linked or off")
endif()
