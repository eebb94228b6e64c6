#!/usr/bin/env bash
# Usage: tests/shared/vision.sh BUILD_DIR SHARED_DIR   Checks find and see on real photographs.
set -euo pipefail
robot=$1/torres-robot
photos=$2/data/photos

fail() {
    echo "$0: $*" >&2
    exit 1
}

# The corners a1 h1 h8 a8 are model-labelled: they were checked by looking at the overlays.
while read -r name expected; do
    found=$("$robot" find "$photos/boards/$name.jpg" 2>/dev/null) || fail "no board in $name"
    echo "$found $expected" | tr , ' ' |
        awk '{ for (i = 1; i <= 8; i++) if (($i - $(i + 8)) ^ 2 > 25) exit 1 }' ||
        fail "$name: found $found, expected $expected"
done <<'END'
empty-fahl-darkframe 164,547 654,548 660,60 175,47
empty-fahl-tilted 91,510 709,533 662,62 185,58
empty-fahl-vinyl 274,435 593,435 606,111 267,109
empty-fahl-wood-tilted 108,398 645,393 555,53 202,57
empty-franka-dim 67,427 586,429 498,61 149,66
empty-magnus-paper-rotated 142,480 526,423 471,43 83,99
empty-magnus-paper-small 288,362 448,338 425,180 263,204
empty-magnus-robot 116,346 435,345 437,27 116,23
empty-magnus-verydark 704,579 709,17 147,11 148,585
setup-fahl-darkframe 155,72 152,516 593,512 596,87
setup-fahl-floor 653,384 654,14 288,15 283,377
setup-franka 168,64 80,395 552,393 502,71
END

for game in "$photos/fahl-scholar" "$photos/franka"; do
    moves=$(tail -n +2 "$game/moves.txt")
    [ "$("$robot" see "$game"/0*.jpg)" = "$moves" ] || fail "$game is misread"
    [ "$("$robot" see --empty "$game/empty.jpg" "$game"/0*.jpg)" = "$moves" ] ||
        fail "$game is misread with --empty"
done

assert_no_move() {
    [ "$("$robot" see "$@" 2>/dev/null | tail -n 1)" = none ] || fail "${*: -1} is not rejected"
}

for frame in "$photos"/fahl-scholar/reject-*.jpg; do
    assert_no_move "$photos/fahl-scholar/000.jpg" "$frame"
done
for frame in "$photos"/franka/reject-*.jpg; do
    assert_no_move "$photos"/franka/0*.jpg "$frame"
done
echo "vision: 12 boards found, 2 games read, 4 frames rejected"
