#!/usr/bin/env bash
# Usage: deb.sh ROOT VERSION FOLDER   Packs an installed tree as a Debian package in the folder.
set -euo pipefail
root=$(realpath "$1")
version=$2
output=$(realpath "$3")
doc=$root/usr/share/doc/torres
# Whoever hands the package on names themselves, as for Debian's own tools.
maintainer="${DEBFULLNAME:-The Torres authors} <${DEBEMAIL:-torres@packages.invalid}>"

gzip -9n "$root"/usr/share/man/man6/*.6
strip --remove-section=.comment --remove-section=.note "$root"/usr/bin/*
rm "$doc/LICENSE"
sed -i 's/](LICENSE)/](copyright)/' "$doc/README.md"
gzip -9n >"$doc/changelog.gz" <<END
torres ($version) unstable; urgency=medium

  * Version $version. docs/changelog.md says what has changed.

 -- $maintainer  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END
chmod -R u=rwX,go=rX "$root"

# dpkg-shlibdeps insists on a DEBIAN folder, and on running beside a debian/control.
install -d -m 755 "$root/DEBIAN"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/debian"
touch "$scratch/debian/control"
depends=$(cd "$scratch" && dpkg-shlibdeps --warnings=0 -O "$root"/usr/bin/* | cut -d= -f2-)

cat >"$root/DEBIAN/control" <<END
Package: torres
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Section: misc
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: $depends
Description: chess engine that also plays across a real board
 A UCI engine with a network of its own, tools for study and for composing
 problems, a game in the browser, and a bridge to robot arms.
END
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$output"
