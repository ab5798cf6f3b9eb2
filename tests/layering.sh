#!/bin/sh
# layering.sh COMPILER: each folder uses only those that docs/architecture.md allows it, by the
# headers that it reaches and by the symbols that it links to.
set -eu
compiler=$1
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
status=0

# forbid WHAT FINDINGS
forbid() {
    [ -z "$2" ] || { printf '%s:\n%s\n' "$1" "$2"; status=1; }
}

# Writes the files that a folder's sources reach in FOLDER.reached, and compiles them to FOLDER.o.
compile() {
    printf '#include "%s"\n' "$PWD/src/$1"/*.c >"$scratch/$1.c"
    $compiler -std=c17 -w -Iinclude -Isrc -MMD -MF "$scratch/$1.d" -c "$scratch/$1.c" -o "$scratch/$1.o"
    grep -oE '(src/[a-z]+|include/carom)/[a-z0-9_]+\.h' "$scratch/$1.d" | sort -u >"$scratch/$1.reached"
}

# core FOLDER ALLOWED_FOLDER...
core() {
    folder=$1
    compile "$folder"
    allowed=$(echo "$*" | tr ' ' '|')
    forbid "src/$folder includes" "$(grep '^src/' "$scratch/$folder.reached" | grep -vE "^src/($allowed)/")"
    for other; do nm -gP "$scratch/$other.o"; done | awk '$2 != "U" { print $1 }' >"$scratch/defined"
    forbid "src/$folder links to" "$(nm -gP "$scratch/$folder.o" |
        awk '$2 == "U" && $1 ~ /^_?(carom|crm|crl)_/ { print $1 }' | grep -vxFf "$scratch/defined")"
}

core base
core shape base
core index base
core world base shape index
core motion base shape index world
forbid "src/shape knows a world" "$(grep 'carom/world.h' "$scratch/shape.reached")"
forbid "src/index knows shapes" "$(grep 'carom/shape.h' "$scratch/index.reached")"

# These have no path to the core's own headers, so only a name or a relative path could reach in.
forbid "these reach past the public headers" \
    "$(grep -rnIE '\b(crm|CRM)_|#include +"\.\./' src/level app examples python/src)"
forbid "these reach into the level reader" "$(grep -rnIE '\bcrl_' app examples python/src)"
exit $status
