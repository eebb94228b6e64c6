#!/usr/bin/env bash
# Usage: fathom_source.sh FOLDER   Unpacks Debian's source of Fathom, from this machine's own mirror.
# Debian has the library only as a shared one for Linux, so the cross builds compile it in.
set -euo pipefail
folder=$1
archive=fathom_1.0%2bgit.20190811.97fb5c.orig.tar.gz
sha256=389c12b2b2142ae38eea183dbb0ee1e9097bea2af23720d020bed23ef6e4339c

mkdir -p "$folder"
package=$(cd "$folder" && apt-get download --print-uris libfathom-dev | cut -d "'" -f 2)
/usr/lib/apt/apt-helper -q -o APT::Sandbox::User="$(id -un)" download-file "${package%/*}/$archive" \
    "$folder/source.tar.gz" "SHA256:$sha256" >/dev/null
tar -x -m -f "$folder/source.tar.gz" -C "$folder" --strip-components 1
