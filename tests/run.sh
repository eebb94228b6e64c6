#!/usr/bin/env bash
# Runs the given test programs and scripts, one on each processor, all of them even if some fail.
set -u
export PYTHONPATH=tests/support PYTHONDONTWRITEBYTECODE=1
FAILURES=$(mktemp)
export FAILURES
trap 'rm -f "$FAILURES"' EXIT

run_one() {
    local said began=$SECONDS
    case $1 in
    *.py) said=$(echo "Running $1" && python3 "$1" 2>&1) ;;
    *) said=$("$1" 2>&1) ;;
    esac || echo "FAILED: $1" >>"$FAILURES"
    printf '%s (%d s)\n' "$said" $((SECONDS - began))
}
export -f run_one

[ $# -gt 0 ] || { echo "No test matches." >&2 && exit 1; }
# shellcheck disable=SC2016
printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" bash -c 'run_one "$0"' || exit 1

cat "$FAILURES"
failed=$(wc -l <"$FAILURES")
echo "files: $(($# - failed)) passed, $failed failed"
[ "$failed" -eq 0 ]
