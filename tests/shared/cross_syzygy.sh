#!/usr/bin/env bash
# Usage: cross_syzygy.sh BUILD_DIR SHARED_DIR   The Windows and ARM programs read real tablebases.
set -euo pipefail
make -s setup-cross
make -s "-j$(nproc)" windows arm64
export WINEPREFIX=$1/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
trap 'wineserver -k || true' EXIT

# Only Kc4 wins.
probe() {
    printf 'setoption name SyzygyPath value %s\nposition fen %s\ngo depth 2\n' "$1" \
        '3n4/8/6R1/8/k7/2K5/8/8 w - - 0 1'
}
probe "$2/data/syzygy:" | qemu-aarch64 "$1/arm64/torres" | grep 'depth 2 .* cp 20000 .* pv c3c4'
probe "Z:$2/data/syzygy;" | wine "$1/windows/torres.exe" | grep 'depth 2 .* cp 20000 .* pv c3c4'
