#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh SECONDS PROGRAM...   Runs the fuzzers, one on each processor, all of
# them even if some fail. FUZZ_SEED fixes their chance.
# Beside PROGRAM, the folder PROGRAM.run keeps its log, its findings, and the corpus that the next
# run goes on from. `PROGRAM FILE` replays a finding.
set -u
export seconds=$1
shift

run_one() {
    local name=${1##*/fuzz_} run=$1.run
    mkdir -p "$run/corpus"
    if UBSAN_OPTIONS=print_stacktrace=1 TMPDIR=$run "$1" -max_total_time="$seconds" \
        -seed="${FUZZ_SEED:-0}" -max_len=4096 -timeout=60 -artifact_prefix="$run/" \
        "$run/corpus" "tests/fuzz/seeds/$name" >"$run/log" 2>&1; then
        awk -v name="$name" '$2 == "DONE" { print name ": " substr($1, 2) " inputs, " $4 " edges" }' \
            "$run/log"
    else
        echo "FAILED: $name; see $run/log"
        grep -E 'runtime error|^expected|Assertion|^SUMMARY|^artifact_prefix|^Base64' "$run/log"
        return 1
    fi
}
export -f run_one

[ $# -gt 0 ] || { echo "No fuzzer matches." >&2 && exit 1; }
# shellcheck disable=SC2016
printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" bash -c 'run_one "$0"' || exit 1
echo "fuzzers: $# passed"
