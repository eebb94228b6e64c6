#!/usr/bin/env bash
# The package, `make install`, the source archive and a clone must work outside the checkout.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
jobs=-j$(nproc)

try_engine() (
    cd "$scratch"
    "$1/torres" perft 3 | grep -x 'Nodes searched: 8902'
    echo 'go depth 5' | "$1/torres" | grep '^bestmove'
)

try_everything() (
    cd "$scratch"
    try_engine "$1/bin"
    "$1/bin/torres-robot" plan --profile "$1/share/torres/profiles/gantry.ini" e2e4 | grep -c p_1
    "$1/bin/torres-web" --version
    zgrep -c -F '.SH PERFT' "$1"/share/man/man6/torres.6*
    # shellcheck disable=SC2016
    bash -c 'source "$0/share/bash-completion/completions/torres"; COMP_WORDS=(torres perft --div)
        COMP_CWORD=2; _torres "$0/bin/torres" --div; echo "${COMPREPLY[@]}"' "$1" | grep -x -- --divide
)

make -s "$jobs" deb dist
lintian --allow-root --fail-on error --display-info --tag-display-limit 0 build/torres_*.deb | tee "$scratch/lintian"
if grep hardening-no "$scratch/lintian"; then exit 1; fi
dpkg-deb --extract build/torres_*.deb "$scratch/deb"
try_everything "$scratch/deb/usr"
grep -q cm-chessboard "$scratch/deb/usr/share/doc/torres/copyright"

make -s install DESTDIR="$scratch/staged" PREFIX="/opt/with space"
try_everything "$scratch/staged/opt/with space"
make -s uninstall DESTDIR="$scratch/staged" PREFIX="/opt/with space"
[ -z "$(find "$scratch/staged" -type f)" ]

mkdir "$scratch/source"
tar -C "$scratch/source" --strip-components 1 -x -f build/torres-*.tar.gz
quickly=(PROFILE=no "CFLAGS=-O0 -fno-lto")
make -s "$jobs" "${quickly[@]}" -C "$scratch/source" install-engine PREFIX="$scratch/local"
make -s "${quickly[@]}" -C "$scratch/source" EXE=openbench-engine
"$scratch/source/openbench-engine" "genfens 2 seed 1 book None" quit | grep -c '^info string genfens '
rm -r "$scratch/source"
try_engine "$scratch/local/bin"

git clone -q "file://$PWD" "$scratch/clone"
make -s "$jobs" "${quickly[@]}" -C "$scratch/clone" install-engine PREFIX="$scratch/cloned"
rm -rf "$scratch/clone"
try_engine "$scratch/cloned/bin"
