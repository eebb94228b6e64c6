#!/usr/bin/env bash
# Every compiler, processor and system must search the same tree. Needs `make setup-cross`.
set -euo pipefail
jobs=-j$(nproc)
make -s "$jobs" WERROR=-Werror engine windows arm64
make -s "$jobs" WERROR=-Werror CC=clang BUILD=build/clang build/clang/torres
make -s "$jobs" WERROR=-Werror ARCH=generic PROFILE=no "CFLAGS=-O1 -fno-lto" LIBRARIES= \
    BUILD=build/generic build/generic/torres
make -s "$jobs" WERROR=-Werror MODE=tune "CFLAGS=-O1 -fno-lto" build/tune/torres

export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
trap 'wineserver -k || true' EXIT

# expect WHAT TEXT: standard input must hold the text.
expect() {
    local said
    said=$(cat)
    [[ $said == *"$2"* ]] || { printf '%s: expected "%s" in:\n%s\n' "$1" "$2" "$said" >&2 && exit 1; }
    echo "ok $1"
}

nodes=$(build/torres bench --depth 8 | tail -n 1 | cut -d ' ' -f 1)
for engine in build/clang/torres build/generic/torres build/tune/torres "wine build/windows/torres.exe" \
    "qemu-aarch64 build/arm64/torres" "qemu-x86_64 -cpu Nehalem build/torres"; do
    $engine bench --depth 8 | expect "$engine: bench" $'\n'"$nodes nodes "
done

search_with() {
    printf '%s\ngo depth 9\n' "$1" | build/tune/torres | grep -o ' nodes [0-9]*' | tail -n 1
}
[[ $(search_with isready) != "$(search_with "setoption name REDUCTION_BASE value 0")" ]] ||
    { echo "a tuning option leaves the search as it was" >&2 && exit 1; }

echo eval | qemu-aarch64 build/arm64/torres | expect "ARM kernel" neon
echo eval | qemu-x86_64 -cpu Nehalem build/torres | expect "kernel without AVX2" scalar
echo "setoption name SyzygyPath value tables" | build/generic/torres | expect "no Fathom" "no Fathom"

x86_64-w64-mingw32-objdump -p build/windows/torres.exe | sed -n 's/.*DLL Name: //p' |
    { grep -v -i -x -E '(advapi32|kernel32|msvcrt)\.dll' || echo "only its own"; } |
    expect "Windows DLLs" "only its own"
folder="build/windows/Torres y Quevedo é"
mkdir -p "$folder"
cp tests/eval/stored/version-1.net "$folder/red ñ.net"
printf 'setoption name EvalFile value %s\r\neval\r\n' "$folder/red ñ.net" |
    wine build/windows/torres.exe | expect "Windows: CRLF and accents" "(32 wide"
printf 'setoption name EvalFile value %s\r\neval\r\n' "$folder/red ñ.net" | iconv -f UTF-8 -t LATIN1 |
    wine build/windows/torres.exe | expect "Windows: accents in a code page" "(32 wide"
printf '[White "Белые"] *' | iconv -f UTF-8 -t CP1251 |
    wine build/windows/torres.exe pgn - --encoding cp1251 | expect "Windows: --encoding" "Белые"
printf '[White "Белые"] *' | iconv -f UTF-8 -t UTF-16 |
    wine build/windows/torres.exe pgn - | expect "Windows: UTF-16" "Белые"
