#!/bin/sh
# commands_0_1.sh PROGRAM EXAMPLES: a script written against release 0.1. It runs in an empty folder.
set -eu
program=$1 examples=$2

mapwright() {
    echo "mapwright $*" >&2
    "$program" "$@"
}

# gives MEMBERS ARGUMENT...: the command's result has each of those members.
gives() {
    members=$1
    shift
    mapwright "$@" --json >result.json
    for member in $members; do grep -q "\"$member\":" result.json; done
}

exits_with() {
    wanted=$1 status=0
    shift
    mapwright "$@" || status=$?
    [ "$status" = "$wanted" ]
}

wrote() { for file; do [ -s "$file" ] || return 1; done; }

for words in version --version --help "help edit" "help --man"; do mapwright $words; done
for shell in bash zsh fish; do mapwright complete $shell; done
for words in "" "city --markdown" --json --schema; do mapwright describe $words; done
for flag in port host token allow-host workers queue max-seconds max-body; do
    mapwright help serve | grep -q -- "--$flag "
done

gives "generator recipe files" new -o mine.yaml
gives "generator seed hash plan_ms build_ms metrics files" generate mine.yaml --seed 7 --set count=12 --threads 2 \
    --max-memory 1G --max-file-size 64M --max-pieces 1000 -o mine.json -o mine.glb -o mine.gltf --output mine.obj
mapwright export mine.json -q -o again.glb
cmp mine.glb again.glb
mapwright export mine.json --quiet --accept-changed-assets --no-colliders --engine godot -o godot.glb
mapwright export mine.json --instancing -o again.glb
mapwright export mine.json --view iso --size 64 -o mine.png
mapwright edit mine.json --pin m1 --unpin m1 --set count=16 --seed 2 -o mine.json
gives "file ok faults findings" check mine.json
gives files rig "$examples/kits/race/straight.glb" --set turn=40 -o bendy.glb
mapwright check bendy.glb --size 64 -o poses.png
wrote mine.gltf mine.obj godot.glb mine.png poses.png

mapwright generate "$examples/race.yaml" --set layout=tree --set banking=0 --set count=1 -o track.json
mapwright edit track.json --attach straight=m0:1 --dial m1.Left=1 --attach straight=m1 --swap m2=forest -o track.json
mapwright edit track.json --remove m2 -o track.json

mapwright generate "$examples/island.yaml" --set resolution=257 --until lattice -o land.json
mapwright edit land.json --move p5_9=60 --reroll 300,300,700,700 --until scatter -o land.json
mapwright edit land.json --add pine=500,0,500 -o land.r16 -o land.raw -o land.height.png -o land.splat.png
echo '{generator: terrain, resolution: 33, unbounded: true}' >endless.yaml
mapwright generate endless.yaml --chunk 1,-2 -o chunk.r16
wrote land.r16 land.raw land.height.png land.splat.png chunk.r16

mapwright generate "$examples/city.yaml" --set 'size=[4,4]' -o town.xodr
mapwright generate "$examples/formations/braid.yaml" -o fall.json
mapwright generate "$examples/shapes/rock.yaml" -o rock.glb
wrote town.xodr fall.json rock.glb

echo '{generator: cavern, rooms: [2, 2]}' >cave.yaml
mapwright generate cave.yaml --overlay rooms,solution -o cave.tmx -o cave.tmj -o cave.txt
gives "ok solution" check cave.tmj
gives "ok passed failed failures median_plan_ms total_ms files" batch cave.yaml --seeds 1..10 --check --resume \
    --compare plan_ms,flips -o stats.csv -o report.html -o 'sorted/{seed}.json'
head -n 1 stats.csv | grep -q '^seed,ok,hash,plan_ms,build_ms,check_ms,'
mapwright batch cave.yaml --seeds 1..4 --sweep keys=0,1 --shard 1/2 -o part.csv
gives "passed failed files" merge part.csv --allow-gaps -o merged.csv
mapwright learn --good sorted/[1-5].json --bad sorted/[6-9].json sorted/10.json --metrics -o taste.json
mapwright search cave.yaml --set taste=taste.json --minimize taste --budget 10 --population 4 --seed 2 -o best.json
mapwright search cave.yaml --maximize flips --diverse open_share,flips --cells 3 --budget 30 -o all.population.json
mapwright search cave.yaml --from all.population.json --budget 0 --pick 2 -o second.tmj -o all.html
wrote report.html merged.csv best.json second.tmj all.html

exits_with 1 generate cave.yaml --set 'require=rooms > 99' --set attempts=2
exits_with 2 generate cave.yaml --set romos=2
exits_with 2 generate absent.yaml
