#!/bin/sh
# drop_in.sh COMPILER FLAG...: builds carom.c as a user would, with these flags and no warning, and
# runs a game and the golden checksums on it. For a cross compiler, RUN names the emulator.
#
# With UNGUARDED set, the guards against fused multiply-add are cut out first, and the checksums
# must then differ: so they can tell.
set -eu
compiler=$1
shift
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "drop_in: $1" >&2
    exit 1
}

cmake -DOUT=carom -P "$root/cmake/dist.cmake"
[ -z "${UNGUARDED:-}" ] ||
    sed -i.old -e '/diagnostic/!s/^#pragma.*//' -e 's/return lost == 0/return lost <= 0/' carom/carom.c

# In one unit, a macro silently replaces any name that an earlier file declared.
awk '{ sub(/\/\/.*/, ""); count = split($0, words, /[^A-Za-z0-9_]+/) }
     /^#define/ && words[3] in used && !(words[3] in macros) { print words[3]; clash = 1 }
     /^#define/ { macros[words[3]] }
     !/^#/ && !continued { for (i = 1; i <= count; i++) used[words[i]] }
     { continued = /\\$/ }
     END { exit clash }' carom/carom.c || fail "a macro has the name of something before it"

$compiler "$@" -Wall -Wextra -Wpedantic -Werror -c carom/carom.c

# The tests compute their inputs, so they are not given the flags.
$compiler -std=c17 -O1 -ffp-contract=off -I"$root/include" -I"$root/src" -I"$root/tests" \
    -I"$root/tests/portability" -c "$root/tests/motion/test_golden.c" \
    "$root/tests/motion/bustle.c" "$root/tests/support/testing.c"
$compiler "$@" test_golden.o bustle.o testing.o carom.o -lm -o golden
if [ -n "${UNGUARDED:-}" ]; then
    ${RUN:-} ./golden 2>&1 | grep -A 3 'would be' || fail "no checksum changed without the guards"
    exit 0
fi
${RUN:-} ./golden

$compiler "$@" -I. "$root/tests/install/consumer/game.c" carom.o -lm -o game
${RUN:-} ./game

nm -g --defined-only carom.o | grep -v ' _\{0,1\}carom_' && fail "internal names are exported"
"$($compiler -print-prog-name=objdump)" -d golden >code
grep -E '[[:space:]](v?fn?m(add|sub|l[as]|ad|sb)|fcmla)' code && fail "multiplies and adds are fused"
exit 0
