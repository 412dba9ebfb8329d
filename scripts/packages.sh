# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: the Debian 12 packages that each needs, and how to build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build pkg-config libcli11-dev libdeflate-dev libeigen3-dev libfmt-dev libgif-dev
  libhwy-dev liblcms2-dev libminizip-dev libopenimageio-dev libpugixml-dev libcpp-httplib-dev libtbb-dev
  libtiff-dev libtomlplusplus-dev libutfcpp-dev libuv1-dev libwebp-dev libxxhash-dev
  nlohmann-json3-dev zlib1g-dev
)
# The same for Homebrew, and for MSYS2 after its prefix.
brew_packages=(
  cmake ninja pkgconf cli11 eigen fmt giflib highway libdeflate libtiff libuv minizip nlohmann-json
  little-cms2 openimageio pugixml cpp-httplib tbb tomlplusplus utf8cpp webp xxhash
)
msys2_packages=(
  cc cmake ninja pkgconf cli11 eigen3 fmt giflib highway libdeflate libtiff libuv libwebp
  lcms2 minizip nlohmann-json openimageio pugixml cpp-httplib tbb tomlplusplus utf8cpp xxhash zlib
)
test_packages=(
  chocolate-doom deutex dpkg-dev dsda-doom ffmpeg file fish git groff-base inotify-tools
  make zsh
  freedoom libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev python3-numpy python3-pil
  python3-png
  python3-pytest python3-scipy python3-skimage seabios xauth xdotool xvfb
)
lint_packages=(clang-format clang-tidy flake8 git mypy shellcheck)
bench_packages=(libstb-dev openimageio-tools pngquant time)

# Installs those of the named packages that are missing. Elsewhere than on Debian and its kin, it
# lists them before the first build.
need() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [[ -x $root/build/bin/palkiln ]] || echo "This needs your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  local installed=$'\n'
  installed+=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)$'\n'
  for package; do
    [[ $installed == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "error: install them as root; there is no sudo" >&2; exit 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get -qq update </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Installs what a build needs, with this system's package manager.
need_to_build() {
  if [[ -n ${MINGW_PACKAGE_PREFIX-} ]]; then
    pacman --sync --needed --noconfirm "${msys2_packages[@]/#/$MINGW_PACKAGE_PREFIX-}" >&2
  elif [[ $OSTYPE == darwin* ]] && command -v brew >/dev/null; then
    brew list "${brew_packages[@]}" &>/dev/null || brew install "${brew_packages[@]}" >&2
  else
    need "${build_packages[@]}"
  fi
}

# Installs Node, where there is none, and what package-lock.json lists.
need_node_modules() {
  command -v npm >/dev/null || need nodejs npm
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] || (cd "$root" && npm ci >&2)
}

# A build folder that is already there keeps its generator.
if command -v ninja >/dev/null || command -v apt-get >/dev/null; then
  export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
fi
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# Configures one of the presets in CMakePresets.json.
configure() {
  cmake -S "$root" --preset "$1" --log-level=WARNING >/dev/null
}
