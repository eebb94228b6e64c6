#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh SECONDS PROGRAM...   Runs each fuzzer in turn, even if some fail.
# Beside PROGRAM, the folder PROGRAM.run keeps its log, its findings, and the corpus that the next
# run goes on from. `PROGRAM FILE` replays a finding.
set -u
seconds=$1
shift
failures=0
for program in "$@"; do
    name=${program##*/fuzz_}
    run=$program.run
    mkdir -p "$run/corpus"
    if UBSAN_OPTIONS=print_stacktrace=1 TMPDIR=$run "$program" -max_total_time="$seconds" \
        -max_len=4096 -timeout=60 -artifact_prefix="$run/" \
        "$run/corpus" "tests/fuzz/seeds/$name" >"$run/log" 2>&1; then
        awk -v name="$name" '$2 == "DONE" { print name ": " substr($1, 2) " inputs, " $4 " edges" }' \
            "$run/log"
    else
        failures=$((failures + 1))
        echo "FAILED: $name; see $run/log"
        grep -E 'runtime error|^expected|Assertion|^SUMMARY|^artifact_prefix' "$run/log"
    fi
done
echo "fuzzers: $(($# - failures)) passed, $failures failed"
[ $# -gt 0 ] && [ $failures -eq 0 ]
