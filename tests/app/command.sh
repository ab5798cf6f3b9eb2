#!/bin/sh
# command.sh CAROM LEVEL: the command as a user meets it: its output, errors and exit statuses.
set -eu
carom=$1 level=$2
samples=$(cd "$(dirname "$0")/../level/samples" && pwd)
. "$(dirname "$0")/expect.sh"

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
expect 0 'moves   2000 (40 characters' stress "$level" --characters --bodies 40 --frames 50 --svg c.svg
grep -q '^sensors \([0-9]*\) enters, \1 exits' 0.txt

cave=$samples/cave.tmx
expect 0 '--one-way=RULE' inspect --help
expect 0 '"Cave/Collision" (10 cells): 8 solid, 2 one-way' inspect "$cave"
expect 0 '{"name": "Collision", "group": "Cave", "visible": true, "cells": 10,' inspect "$cave" --json
expect 0 '"Things, \u4E1C\u897F", "group": "", "visible": true, "objects": 3,' inspect "$cave" --json
expect 0 '"properties": {"lives": 3, "actor": true}' inspect "$samples/rooms.ldtk" --json
expect 0 'map "End": 16 x 16 at (0, 0)' inspect "$samples/rooms.ldtk" --map End
expect 0 '"Ground" (5 cells): 4 solid' inspect "$samples/cave.tmj"
expect 0 'names "hero"' inspect "$cave" --svg c.svg
grep -q '>&#60;b&#62;&#34;R&#38;D&#34;</text>' c.svg
expect 2 'would overwrite the level' inspect broken.tmx --svg broken.tmx
expect 2 'broken.tmx: line ' inspect broken.tmx

expect 0 '(10 cells): 6 solid, 2 sensor' inspect "$cave" --solid Cave --ignore class=platform \
    --sensor property=damage,value=9
expect 0 '(3 objects): 1 one-way' inspect "$cave" --one-way 'layer=Things, 东西,name=door'
expect 0 '(3 objects): 2 solid' inspect "$cave" --solid '*'
expect 0 '(10 cells): 4 solid' stress "$cave" --solid tileset=rock,tile=0 --bodies 2 --frames 2
expect 0 'no solids' inspect "$cave" --solid int-grid=1
expect 2 'The file has layers "Collision"' stress "$cave" --solid int-grid=1
expect 2 '"layr=a" begins with no key' inspect "$cave" --solid layr=a
expect 2 '"-1" is not a whole number' inspect "$cave" --solid tile=-1
expect 2 'tile= comes twice' inspect "$cave" --solid tile=1,tile=2
expect 2 'value= needs a property=' inspect "$cave" --solid value=2

cat >far.tmx <<END
<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="1"><tile id="0">
  <objectgroup><object width="8" height="4"/></objectgroup></tile></tileset>
 <objectgroup name="Solid"><object id="7" gid="1" x="1e9"/></objectgroup>
</map>
END
expect 2 'far.tmx:4: objectgroup "Solid", object id 7: is chosen' inspect far.tmx
echo GIF89a >picture.gif
expect 2 'picture.gif: neither XML nor a JSON object, so not a Tiled or LDtk file' inspect picture.gif
expect 2 'would overwrite a file that is not named .svg' inspect "$cave" --svg far.tmx
expect 2 'would overwrite a file that is not named .svg' stress "$cave" --svg far.tmx
grep -q '<map' far.tmx
