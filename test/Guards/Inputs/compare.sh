#!/usr/bin/env bash
# Builds and runs a program with and without Froe, and fails if the two differ:
#   compare.sh PLUGIN OUTPUT_PREFIX COMPILER ARGUMENT...
# Prints "function: remark" for each change. The final IR is left in OUTPUT_PREFIX.ll.
set -euo pipefail
plugin=$1 out=$2 compiler=$3
shift 2

"$@" -O3 -o "$out.stock"
"$@" -O3 -fpass-plugin="$plugin" -fplugin="$plugin" -fverify-intermediate-code -S -emit-llvm -o "$out.ll" \
  -fsave-optimization-record -foptimization-record-passes=froe -foptimization-record-file="$out.yaml"
"$compiler" -O2 -Xclang -disable-llvm-passes "$out.ll" -o "$out.froe"
"$out.stock" > "$out.expected"
"$out.froe" > "$out.actual"
test -s "$out.expected"
diff "$out.expected" "$out.actual" >&2

awk '/^---/ { first = $2 == "!Passed" } /^Function:/ { name = $2 }
     /- String:/ && first { sub(/.*String: +/, ""); gsub(/\047/, ""); print name ": " $0; first = 0 }' "$out.yaml"
