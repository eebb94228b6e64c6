#!/usr/bin/env bash
# Usage: man_page.sh PROGRAM   Prints a man page made from the program's own --help texts.
set -euo pipefail
program=$1
name=$(basename "$program")

as_roff() {
    sed -E -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\&&/" -e "s/'/\\\\(aq/g" \
        -e 's/^Usage: (.*)/.B \1/' \
        -e 's/^  (\\-\\-[a-z0-9\\-]+)( [^ ]+)? +(.*)/.TP\n\\fB\1\\fP\\fI\2\\fP\n\3/' \
        -e 's/^  ([a-z]+)  +([A-Z].*)/.TP\n.B \1\n\2/' \
        -e '/^(Options|Commands):$/d' -e 's/^$/.PP/'
}

summary=$("$program" --help | sed -n '3{s/\..*//;p}')
echo ".TH ${name^^} 6 \"\" \"$("$program" --version)\""
printf '.nh\n.ad l\n.SH NAME\n%s \\- %s\n.SH DESCRIPTION\n' "$name" "${summary,}"
"$program" --help | as_roff
for command in $("$program" --help | sed -n -E '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p'); do
    echo ".SH ${command^^}"
    "$program" "$command" --help | grep -v -E '^  --(help|version) ' | as_roff
done
printf '.SH SEE ALSO\nThe manual in\n.IR share/doc/torres .\n'
