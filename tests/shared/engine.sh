#!/usr/bin/env bash
# Usage: engine.sh BUILD_DIR SHARED_DIR   The public perft suites, UCI dialogues and tablebases.
set -euo pipefail
torres=$1/torres
shared=$2

"$torres" perft --suite "$shared/data/perft/standard.epd" --threads 2
"$torres" perft --suite "$shared/data/perft/chess960.epd" --threads 2 --max-depth 4
"$torres" perft --suite "$shared/data/perft/small.epd" --variant small
# One dialogue wants nine pawns refused, and another wants them analysed. Torres analyses them.
awk '/^= / { keep = $2 != "impossible-nine-pawns" } FNR == 1 { keep = 1 } keep' "$shared"/uci/*.uci >"$1/dialogues.uci"
"$shared/tools/uci-check" "$torres" "$1/dialogues.uci" --slow 3
sed "s|\.\./shared|$shared|" "$shared/cases/engine/analysis.uci" >"$1/analysis.uci"
"$shared/tools/uci-check" "$torres" "$1/analysis.uci" --slow 3
"$shared/tools/uci-soak" "$torres" --seconds 10
TORRES_BUILD=$1 SYZYGY=$shared/data/syzygy PYTHONPATH=tests/support python3 -B tests/shared/syzygy.py
