#!/usr/bin/env bash
# Usage: bench/frame_time.sh ROBOT FIRST_IMAGE LATER_IMAGE...
# Prints the processor time that `see` takes for a later frame, reading and decoding included.
set -euo pipefail
robot=$1
shift
TIMEFORMAT='%3U %3S'

seconds() {
    { time "$robot" see "$@" >/dev/null 2>&1; } 2>&1
}

echo "$(seconds "$1") $(seconds "$@")" |
    awk -v frames=$(($# - 1)) '{ printf "%.0f ms to find the board, then %.1f ms a frame\n",
        1000 * ($1 + $2), 1000 * ($3 + $4 - $1 - $2) / frames }'
