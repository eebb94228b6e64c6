#!/usr/bin/env bash
# Usage: deb.sh ROOT VERSION FOLDER   Packs an installed tree as a Debian package in the folder.
set -euo pipefail
root=$(realpath "$1")
version=$2
output=$(realpath "$3")

gzip -9n "$root"/usr/share/man/man6/*.6
mv "$root/usr/share/doc/torres/LICENSE" "$root/usr/share/doc/torres/copyright"
strip "$root"/usr/bin/*

# dpkg-shlibdeps insists on a DEBIAN folder, and on running beside a debian/control.
mkdir -p "$root/DEBIAN"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/debian"
touch "$scratch/debian/control"
depends=$(cd "$scratch" && dpkg-shlibdeps --warnings=0 -O "$root"/usr/bin/* | cut -d= -f2-)

cat >"$root/DEBIAN/control" <<END
Package: torres
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The Torres authors
Section: games
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: $depends
Description: chess engine that also plays across a real board
 A UCI engine with a network of its own, tools for study and for composing
 problems, a game in the browser, and a bridge to robot arms.
END
dpkg-deb --root-owner-group --build "$root" "$output"
