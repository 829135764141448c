# Sourced by the other scripts. Moves to the project's root and defines what they share.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Tools that the scripts install outlive a checkout here.
URLESC_CACHE=${URLESC_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/urlesc}
# The minimum supported version, and the one taken from conda-forge for a target that rustup lacks.
RUST_VERSION=1.94.0

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 2
}

# need PROGRAM DEBIAN-PACKAGE...: installs a missing program where that is possible, or says how.
need() {
  local program=$1
  shift
  has "$program" && return
  if has apt-get && [ "$(id -u)" = 0 ]; then
    # Parts run side by side, and apt fails where it could wait.
    mkdir -p "$URLESC_CACHE"
    DEBIAN_FRONTEND=noninteractive flock "$URLESC_CACHE/apt.lock" \
      sh -c 'apt-get update -qq && apt-get install -y -qq "$@"' - "$@" >/dev/null
  fi
  has "$program" || fail "$program is missing; on Debian or Ubuntu: sudo apt-get install $*"
}

# conda_rust TARGET...: puts conda-forge's Rust on the path, with these targets.
conda_rust() {
  local prefix=$URLESC_CACHE/rust-$RUST_VERSION-$1
  has micromamba || fail "Rust is missing for $*; install rustup from https://rustup.rs"
  [ -d "$prefix/lib/rustlib/${!#}" ] ||
    micromamba create -q -y -p "$prefix" -c conda-forge "rust=$RUST_VERSION" "${@/#/rust-std-}"
  # Only these go on the path: the environment has a C toolchain that must not shadow the system's.
  mkdir -p "$prefix/shims"
  ln -sf "$prefix/bin/cargo" "$prefix/bin/rustc" "$prefix/bin/rustdoc" "$prefix/shims/"
  export PATH=$prefix/shims:$PATH
}

# need_target TARGET: makes `cargo` able to build for it, for the rest of the calling shell.
need_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ] && return
  has rustup && rustup target add "$1" 2>/dev/null && return
  conda_rust "$1"
}

# need_oldest_rust TARGET...: makes `cargo` the minimum supported version, with these targets.
need_oldest_rust() {
  if has rustup && rustup toolchain install $RUST_VERSION --profile minimal --no-self-update \
    "${@/#/--target=}" &>/dev/null; then
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
  else
    conda_rust "$@"
  fi
}

# need_crate PROGRAM CRATE VERSION: puts a program from crates.io on the path.
need_crate() {
  local root=$URLESC_CACHE/$2-$3
  [ -x "$root/bin/$1" ] || cargo install --quiet --locked --root "$root" --version "$3" "$2"
  export PATH=$root/bin:$PATH
}

has cargo || fail "cargo is missing; install Rust from https://rustup.rs"
