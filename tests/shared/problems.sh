#!/bin/sh
# Usage: tests/shared/problems.sh BUILD_DIR SHARED_DIR
# The fairy generator against the public counts, and the prover against composed problems.
set -eu
torres=$1/torres
data=$2/data

"$torres" perft --variant fairy --suite "$data/perft/fairy.epd"
"$torres" perft --variant fairy --suite "$data/perft/small.epd"
# One line has no count below depth 5.
grep ';D4' "$data/perft/standard.epd" >"$1/shallow.epd"
"$torres" perft --variant fairy --suite "$1/shallow.epd" --max-depth 4
"$torres" perft --variant fairy --suite "$data/perft/chess960.epd" --max-depth 3

# Takes the options of `solve`, and shows only the total unless something is not proved.
all_proved() {
    verdicts=$("$torres" solve "$@") || {
        echo "$verdicts" | grep -v ' proved '
        return 1
    }
    echo "$verdicts" | tail -n 1
}

all_proved --mate 4 "$data/suites/mates.epd"
"$torres" compose --mate 2 --every-position --from "$data/pgn/twic0920.pgn" | all_proved -
