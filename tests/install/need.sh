#!/bin/sh
# scripts/need on a pretend machine, whose only commands are the stand-ins made here.
set -eux
need=$(cd "$(dirname "$0")/../.." && pwd)/scripts/need
machine=$(mktemp -d)
trap 'rm -rf "$machine"' EXIT
cd "$machine"

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

need() {
    : >log
    PATH=$machine /bin/sh "$need" "$@" >said 2>&1
}

ln -s "$(command -v env)" env
stand_in id 'echo 0'
stand_in clang-format true

need lint && exit 1
grep 'Please install.*: clang-tidy$' said

stand_in apt-get 'echo "apt-get $*" >>log'
need lint
grep 'Installing with apt-get: clang-tidy$' said
sed -n 1p log | grep '^apt-get update'
sed -n 2p log | grep '^apt-get install .*[a-z] clang-tidy$'

stand_in id 'echo 1000'
need lint && exit 1
stand_in sudo 'echo sudo >>log; "$@"'
need lint
test "$(grep -c '^sudo$' log)" = 2

stand_in clang-tidy true
need lint
test ! -s log && test ! -s said
