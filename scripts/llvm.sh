# Which LLVM to build for, and where it is. The other scripts source this.
#
# LLVM_DIR chooses one, or LLVM with its major version. Otherwise it is the one
# that the build folder was set up for, or the newest that can be had.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
supported=$(sed -n 's/^\([0-9]*\) .*/\1/p' "$root/cmake/llvm-versions.txt" | xargs)

fail() {
  echo "error: $*" >&2
  exit 1
}

# version_in CMAKE_DIR
version_in() { sed -n 's/^set(LLVM_VERSION_MAJOR \([0-9]*\))/\1/p' "$1/LLVMConfig.cmake" 2>/dev/null || true; }

# configured_dir BUILD_DIR
configured_dir() { sed -n 's/^LLVM_DIR:[A-Z]*=//p' "$1/CMakeCache.txt" 2>/dev/null || true; }

# installed_dir VERSION: the CMake folder of that LLVM, if the machine has it with its clang.
installed_dir() {
  local config
  for config in "/usr/lib/llvm-$1/bin/llvm-config" "llvm-config-$1" llvm-config "$root/.tools/llvm-$1/bin/llvm-config"; do
    command -v "$config" >/dev/null && [ "$(version_in "$("$config" --cmakedir)")" = "$1" ] &&
      [ -x "$("$config" --bindir)/clang" ] || continue
    "$config" --cmakedir
    return
  done
}

apt_offers() { [ -n "$(apt-cache madison "$1" 2>/dev/null)" ]; }

# choose_llvm BUILD_DIR: sets `version`, and `llvm_dir` and `llvm_bin` if that LLVM is installed.
choose_llvm() {
  version=${LLVM:-} llvm_dir=${LLVM_DIR:-} llvm_bin=
  if [ -z "$version$llvm_dir" ]; then
    llvm_dir=$(configured_dir "$1")
    [ -n "$(version_in "$llvm_dir")" ] || llvm_dir=
  fi
  if [ -n "$llvm_dir" ]; then
    [ ! -d "$llvm_dir/lib/cmake/llvm" ] || llvm_dir+=/lib/cmake/llvm
    version=$(version_in "$llvm_dir")
    [ -n "$version" ] || fail "LLVM_DIR is $llvm_dir, which has no LLVMConfig.cmake"
    [ "$version" = "${LLVM:-$version}" ] || fail "LLVM is $LLVM, but LLVM_DIR is LLVM $version"
  elif [ -z "$version" ]; then
    for version in $supported "${supported%% *}"; do
      if [ -n "$(installed_dir "$version")" ] || apt_offers "llvm-$version-dev"; then break; fi
    done
  fi
  [[ " $supported " = *" $version "* ]] || fail "Froe does not run on LLVM $version; choose one of: $supported"
  [ -n "$llvm_dir" ] || llvm_dir=$(installed_dir "$version")
  [ -n "$llvm_dir" ] || return 0
  llvm_dir=$(realpath "$llvm_dir")
  llvm_bin=$(realpath -m "$llvm_dir/../../../bin")
}

# `build`, unless that is for another version than the chosen one.
build_folder() {
  local present
  present=$(version_in "$(configured_dir build)")
  [ -z "${LLVM:-}${LLVM_DIR:-}" ] || choose_llvm build
  if [ "${version:-$present}" = "${present:-${version:-}}" ]; then echo build; else echo "build-$version"; fi
}
