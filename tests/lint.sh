#!/usr/bin/env bash
# Usage: tests/lint.sh TEXT COMPILER_FLAGS...   Lints the files with TEXT in their path.
set -uo pipefail
only=$1
shift
status=0

files() {
    git ls-files --cached --others --exclude-standard "$@" | { grep -F -- "$only" || true; }
}

files '*.c' '*.h' | xargs -r clang-format --dry-run --Werror || status=1
# Code for another processor is left to its own build.mk, which knows the flags.
files '*.c' ':!:*/avr/*' | xargs -r -P "$(nproc)" -I{} clang-tidy --quiet {} -- "$@" 2>&1 |
    { grep -v 'warnings\? generated' || true; } || status=1
files '*.sh' '*.bash' .ci/run | xargs -r shellcheck || status=1
files '*.py' | xargs -r ruff check --quiet --no-cache || status=1
files '*.py' | xargs -r ruff format --check --quiet --no-cache || status=1
files '*.py' ':!:tests/*' | xargs -r mypy --strict --cache-dir build/mypy || status=1
exit $status
