# shellcheck shell=bash
# What the scripts share: the packages that they need, and the build. Source it; do not run it.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

build_packages=(
  g++ cmake ninja-build ccache pkg-config libsystemc-dev verilator libboost-dev libcli11-dev
  libfmt-dev libisal-dev libpcg-cpp-dev libyaml-cpp-dev nlohmann-json3-dev robin-map-dev valgrind
  zlib1g-dev libboost-context-dev libmimalloc-dev libmuparserx-dev libjs-vega
)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libunicorn-dev gcc-riscv64-unknown-elf)
test_packages+=(dpkg-dev file git groff-base jq)
test_packages+=(gdb libopenmpi-dev openmpi-bin libmetis-dev)

is_debian_12() {
  [[ -r /etc/os-release && $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release) == bookworm ]]
}

# Installs those that are missing. On another system it can only name them.
need_packages() {
  if ! is_debian_12; then
    echo "This is not Debian 12. Install your system's equivalents of these packages: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get update && apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Configures build/, with the tests if the argument is ON. Once on, they stay on.
configure() {
  local options=()
  need_packages "${build_packages[@]}"
  if [[ ! -e build/CMakeCache.txt ]]; then
    options+=(-DSTARVP_TESTS=OFF)
    command -v ninja >/dev/null && options+=(-G Ninja)
    command -v ccache >/dev/null && options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  fi
  if [[ $1 == ON ]]; then
    need_packages "${test_packages[@]}"
    options+=(-DSTARVP_TESTS=ON)
  fi
  # Another compiler may warn of other things.
  is_debian_12 && options+=(-DSTARVP_WERROR=ON)
  cmake -S . -B build --log-level=WARNING "${options[@]}"
}

# Builds the targets named. PCG's header has a __TIME__, which would defeat the compiler's cache.
build() {
  SOURCE_DATE_EPOCH=0 cmake --build build --parallel "$(nproc)" --target "$@"
}
