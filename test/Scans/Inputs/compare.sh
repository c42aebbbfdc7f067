# compare.sh PLUGIN SCRATCH SOURCE [FLAG...]
#
# The program must print the same with Froe as without: plain, forced and verified, and with AVX2 where
# the machine has it. Prints the plain build's remarks. EMULATOR runs the programs.
set -euo pipefail
plugin=$1 scratch=$2
shift 2
clang=(clang -O2 -w -ffp-contract=off -fno-caret-diagnostics "$@" -lm -o "$scratch")
run() { timeout 60 ${EMULATOR:-} "$scratch"; }

"${clang[@]}"
run >"$scratch.expected"
test -s "$scratch.expected"
check() {
  FROE_OPTIONS=$1 "${clang[@]}" -fpass-plugin="$plugin" -fverify-intermediate-code "${@:2}" 2>&1
  run | diff "$scratch.expected" - >&2
}
check "" -Rpass=froe
check "-froe-force -froe-verify"
if [ -z "${EMULATOR:-}" ] && grep -qw avx2 /proc/cpuinfo; then check -froe-force -O3 -mavx2; fi
