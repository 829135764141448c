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
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
  fi
  has "$program" || fail "$program is missing; on Debian or Ubuntu: sudo apt-get install $*"
}

# need_target TARGET: makes `cargo` able to build for it, for the rest of the calling shell.
need_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ] && return
  local prefix=$URLESC_CACHE/rust-$RUST_VERSION-$1
  if [ ! -d "$prefix/lib/rustlib/$1" ]; then
    has rustup && rustup target add "$1" 2>/dev/null && return
    has micromamba || fail "Rust's $1 target is missing; run: rustup target add $1"
    micromamba create -q -y -p "$prefix" -c conda-forge "rust=$RUST_VERSION" "rust-std-$1"
  fi
  # Only these go on the path: the environment has a C toolchain that must not shadow the system's.
  mkdir -p "$prefix/shims"
  ln -sf "$prefix/bin/cargo" "$prefix/bin/rustc" "$prefix/bin/rustdoc" "$prefix/shims/"
  export PATH=$prefix/shims:$PATH
}

# need_crate PROGRAM CRATE VERSION: puts a program from crates.io on the path.
need_crate() {
  local root=$URLESC_CACHE/$2-$3
  [ -x "$root/bin/$1" ] || cargo install --quiet --locked --root "$root" --version "$3" "$2"
  export PATH=$root/bin:$PATH
}

has cargo || fail "cargo is missing; install Rust from https://rustup.rs"
