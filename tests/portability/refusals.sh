#!/bin/sh
# refusals.sh COMPILER: flags that would change the bits stop the build, with a message.
set -eu
compiler=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The checks are in src/base, the first part of carom.c, which is quick to compile alone.
cmake -DOUT=. -P "$root/cmake/dist.cmake"
awk '/^\/\/ ---- .*\.c$/ && !/src\/base/ { exit } { print }' carom.c >checks.c
$compiler -O2 -fno-math-errno -fno-trapping-math -c checks.c

# refused WORDS FLAG...: flags that this compiler does not have are skipped.
refused() {
    words=$1
    shift
    echo 'int i;' | $compiler -Werror "$@" -x c -c - -o nothing.o 2>/dev/null || return 0
    if $compiler -O2 "$@" -c checks.c 2>said || ! grep -q "Carom needs.*$words" said; then
        echo "refusals: $compiler $* is not refused" >&2
        exit 1
    fi
    echo "refused: $*"
}

refused fast-math -ffast-math
refused fast-math -Ofast
refused fast-math -ffast-math -fno-finite-math-only
refused fast-math -funsafe-math-optimizations
refused fast-math -fassociative-math -fno-signed-zeros -fno-trapping-math
refused fast-math -freciprocal-math
refused fast-math -fno-signed-zeros
refused fast-math -ffinite-math-only
refused fast-math -fno-honor-nans
refused fast-math -fno-honor-infinities
refused x87 -mfpmath=387
refused x87 -mfpmath=both
refused constants -fsingle-precision-constant

# A build that fuses in spite of the pragmas is found as it runs, on a processor that can fuse.
if $compiler -march=native -dM -E -x c /dev/null | grep -q '__FMA__\|__ARM_FEATURE_FMA'; then
    sed '/^#pragma/d' checks.c >fused.c
    echo 'int main(void) { return crm_check_arithmetic() || puts(carom_last_error().message) < 0; }' >>fused.c
    $compiler -O2 -march=native -ffp-contract=fast -w fused.c -lm -o fused
    ./fused | grep 'compile it with -ffp-contract=off'
fi
