# shellcheck shell=bash
# Sourced by the scripts that build for another system or C++ library. It builds our dependencies,
# as static libraries, from Debian's source packages. Each is built once.

# Takes a folder to work in, and the arguments that CMake needs for the toolchain. The libraries are
# installed in its usr/.
build_dependencies() {
  local work=$1 toolchain=("${@:2}")
  local prefix=$work/usr apt=(-qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work"
    -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- -o APT::Sandbox::User=root)
  mkdir -p "$work"/{lists/partial,done} "$prefix"
  pushd "$work" >/dev/null || return

  if [[ ! -e done/headers ]]; then
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' | sort -u >sources.list
    apt-get "${apt[@]}" update
    apt-get -qq -o APT::Sandbox::User=root download libcli11-dev libeigen3-dev libtomlplusplus-dev libutfcpp-dev nlohmann-json3-dev
    for package in *.deb; do dpkg-deb -x "$package" .; done
    touch done/headers
  fi

  # Takes a source package's name, the folder of its CMakeLists.txt, and its options.
  with_cmake() {
    [[ ! -e done/$1 ]] || return 0
    echo "Building $1" >&2
    rm -rf "$1" && mkdir "$1"
    (cd "$1" && apt-get "${apt[@]}" source "$1" >/dev/null && mv "$1"-*/ source)
    cmake -S "${2:-$1/source}" -B "$1/build" --log-level=ERROR -Wno-dev --no-warn-unused-cli "${toolchain[@]}" \
      -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_INSTALL_LIBDIR=lib \
      -DCMAKE_POSITION_INDEPENDENT_CODE=ON "-DCMAKE_INSTALL_PREFIX=$prefix" "-DCMAKE_PREFIX_PATH=$prefix" \
      "-DPACKAGE=$1" "-DSOURCE=$work/$1/source" "${@:3}" >"$1/log"
    cmake --build "$1/build" --target install >>"$1/log" || { tail -n 30 "$1/log" >&2 && return 1; }
    touch "done/$1"
  }

  with_cmake fmtlib "" -DFMT_TEST=OFF -DFMT_DOC=OFF
  with_cmake highway "" -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF
  with_cmake pugixml ""
  # The browser's build has no threads, no server and no unit tests.
  if [[ ${toolchain[*]} != *Emscripten* ]]; then
    with_cmake onetbb "" -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF \
      -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
    with_cmake cpp-httplib "" -DHTTPLIB_USE_{OPENSSL,ZLIB,BROTLI}_IF_AVAILABLE=OFF
    with_cmake googletest "" -DCMAKE_CXX_FLAGS_RELEASE=-O0
  fi
  # The system's own C libraries serve any compiler, but not another system.
  if [[ ${toolchain[*]} =~ mingw|Emscripten ]]; then
    for package in zlib minizip giflib lcms2 libdeflate xxhash libuv1; do
      # shellcheck disable=SC2154
      with_cmake "$package" "$root/cmake/plain-library"
    done
  fi
  popd >/dev/null || return
}
