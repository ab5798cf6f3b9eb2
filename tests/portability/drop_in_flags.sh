#!/bin/sh
# carom.c under the flags that games use. The compilers' own dialects fuse where they can.
set -eux
here=$(dirname "$0")
for compiler in gcc clang; do
    sh "$here/refusals.sh" $compiler
    sh "$here/drop_in.sh" $compiler -std=c11
    sh "$here/drop_in.sh" $compiler -O3 -march=native
    sh "$here/drop_in.sh" $compiler -O2 -march=native -flto -D_FORTIFY_SOURCE=2
done

# Every AArch64 processor can fuse, so there the guards are shown to matter.
export RUN='qemu-aarch64 -L /usr/aarch64-linux-gnu'
sh "$here/drop_in.sh" aarch64-linux-gnu-gcc -O3 -mcpu=neoverse-v1
UNGUARDED=1 sh "$here/drop_in.sh" aarch64-linux-gnu-gcc -O2
