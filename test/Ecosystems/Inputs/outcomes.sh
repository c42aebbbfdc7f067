#!/usr/bin/env bash
# Prints the output and the exit status of `COMMAND... CASE` for each case:
#   outcomes.sh "CASE..." COMMAND...
cases=$1
shift
ulimit -c 0
for case in $cases; do
  echo "case $case"
  # Through a pipe, so that the shell does not report the signal.
  "$@" "$case" 2>&1 | cat
  echo "status ${PIPESTATUS[0]}"
done
