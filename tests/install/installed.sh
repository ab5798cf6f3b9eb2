#!/bin/sh
# installed.sh BUILD_DIR: installs the build, moves the tree, and builds and runs games against it,
# through find_package and through pkg-config.
set -eux
build=$1
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$here/../.."

cmake --install "$build" --prefix "$scratch/first"
prefix=$scratch/moved
mv "$scratch/first" "$prefix"
[ ! -f "$build/carom" ] || "$prefix/bin/carom" --version

# Nothing that describes the package names a place on the machine that built it.
find "$prefix" \( -name '*.cmake' -o -name '*.pc' \) -exec grep -E '(^|[ ":;]|-[IL])/[a-z]' {} + && exit 1

cmake -S "$here/consumer" -B "$scratch" -DCMAKE_PREFIX_PATH="$prefix"
cmake --build "$scratch"
for game in "$scratch"/game_*; do
    "$game"
done

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name carom.pc)")
export PKG_CONFIG_PATH
libraries=$(pkg-config --variable=libdir carom)

# with_pkg_config SOURCE MODULE [--static]
with_pkg_config() {
    # shellcheck disable=SC2046,SC2086
    ${CC:-cc} "$1" -o "$scratch/game" $(pkg-config --cflags --libs ${3:-} "$2")
    LD_LIBRARY_PATH=$libraries "$scratch/game"
}

with_pkg_config "$here/consumer/game.c" carom
with_pkg_config examples/level.c carom-level

# The shared libraries give out public names only.
if [ -f "$libraries/libcarom.so" ] && nm -AD --defined-only "$libraries"/*.so | grep -v ' carom_'; then
    exit 1
fi

# With the shared ones gone, the linker takes the static ones.
rm -f "$libraries"/*.so* "$libraries"/*.dylib
with_pkg_config "$here/consumer/game.c" carom --static
with_pkg_config examples/level.c carom-level --static
