#!/usr/bin/env bash
# Runs the given test programs and scripts, all of them even if some fail.
set -u
export PYTHONPATH=tests/support PYTHONDONTWRITEBYTECODE=1
failures=()
for test in "$@"; do
    case $test in
    *.py) echo "Running $test" && python3 "$test" ;;
    *) "$test" ;;
    esac || failures+=("$test")
done
for test in "${failures[@]}"; do
    echo "FAILED: $test"
done
echo "files: $(($# - ${#failures[@]})) passed, ${#failures[@]} failed"
[ $# -gt 0 ] && [ ${#failures[@]} -eq 0 ]
