#!/bin/sh
# command.sh CAROM LEVEL: the command as a user meets it: its output, errors and exit statuses.
set -eu
carom=$1 level=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect STATUS TEXT ARGUMENT...: success prints the text on standard output, and an error on
# standard error.
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    "$carom" "$@" >0.txt 2>2.txt || status=$?
    if [ "$status" != "$wanted" ] || ! grep -qF -- "$text" "$wanted.txt"; then
        echo "carom $*: wanted status $wanted and \"$text\", but got status $status and:"
        cat 0.txt 2.txt
        exit 1
    fi
}

expect 0 'stress' --help
expect 0 'carom 0.' --version
expect 0 '--bodies=N' stress --help
expect 2 'Usage: carom COMMAND'
expect 2 'unknown command "strss"' strss
expect 2 'unknown command "?[2J"' "$(printf '\033[2J')"
expect 2 'LEVEL is missing' stress
expect 2 '"b.tmx" is a second' stress a.tmx b.tmx
expect 2 '--boddies: unknown option' stress "$level" --boddies 5
expect 2 '--frames: missing argument' stress "$level" --frames
for number in 0 -1 '' 1.5 ten 100001 99999999999999999999; do
    expect 2 "--bodies must be a whole number from 1 to 100000, not \"$number\"" \
        stress "$level" --bodies "$number"
done

expect 2 'missing.tmx' stress missing.tmx
echo '<map' >broken.tmx
expect 2 'broken.tmx' stress broken.tmx
expect 2 'would overwrite the level' stress broken.tmx --svg ./broken.tmx
expect 2 'cannot write "no/such.svg"' stress "$level" --bodies 1 --frames 1 --svg no/such.svg

expect 0 'moves   100 (10 bodies' stress --bodies=010 --frames 10 "$level"
expect 0 'faults  0' stress "$level" --bodies 300 --frames 100 --seed 5 --svg a.svg
test ! -s 2.txt # no progress, away from a terminal
grep -q '<polyline' a.svg
expect 0 'moves per second' stress "$level" --bodies 300 --frames 100 --seed 5 --svg b.svg
cmp a.svg b.svg
