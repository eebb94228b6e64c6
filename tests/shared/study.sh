#!/usr/bin/env bash
# Usage: tests/shared/study.sh BUILD_DIR SHARED_DIR
# Each PGN file must give the figures of its expected.tsv, and give them again once rewritten.
set -euo pipefail
torres=$1/torres
data=$2/data
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
files=0
status=0

figures() {
    echo "$("$torres" pgn "$1" --to summary) $("$torres" pgn "$1" --to fen | tail -n 1)"
}

for folder in pgn pgn-as-saved; do
    while IFS=$'\t' read -r name games plies fen; do
        "$torres" pgn "$data/$folder/$name" > "$scratch/$name" 2> "$scratch/messages"
        diff /dev/null "$scratch/messages"
        "$torres" pgn "$scratch/$name" | cmp - "$scratch/$name"
        for file in "$data/$folder/$name" "$scratch/$name"; do
            found=$(figures "$file")
            if [ "$found" != "games $games plies $plies $fen" ]; then
                echo "$file: $found; expected games $games plies $plies $fen" >&2
                status=1
            fi
        done
        files=$((files + 1))
    done < <(tail -n +2 "$data/$folder/expected.tsv")
done

echo "study: $files PGN files checked"
[ "$files" -gt 0 ] && exit $status
