# Bash completion for the Torres programs. It reads their --help, so it is never out of date.

_torres() {
    local program=$1 word=$2 commands choices=
    commands=$("$program" --help 2>/dev/null | sed -n -E '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p')

    if [[ $word == -* ]]; then
        local ask=()
        [[ -n $commands && $COMP_CWORD -gt 1 ]] && ask=("${COMP_WORDS[1]}")
        choices="--help --version $("$program" "${ask[@]}" --help 2>/dev/null |
            sed -n -E 's/^  (--[a-z0-9-]+).*/\1/p')"
    elif [[ $COMP_CWORD -eq 1 ]]; then
        choices=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word" | sort -u)
}

complete -o default -F _torres torres torres-train torres-robot torres-web
