#!/bin/sh
# usage: seed.sh TARGET FOLDER BUILD
# Adds the repository's specs, scripts and earlier finds to a fuzzer's corpus.
set -eu
target=$1 corpus=$2 build=$3

add() {
    cat "$@" > "$corpus/seed-$(cat "$@" | cksum | tr ' ' -)"
}

printf '\f' > "$corpus/form-feed"
case $target in
spec)
    find specs tests -name '*.fsm' -size -16 | while read -r spec; do add "$spec"; done
    for seed in $(seq 100); do
        "$build/soak/soak" -s "$seed" spec | sed 's|^// part.fsm$|\f|' > "$corpus/seed-soak-$seed"
    done
    ;;
script)
    add tests/fuzz/whole.script
    find specs tests -name '*.script' -size -16 | while read -r script; do
        spec=${script%.script}.fsm
        if [ -f "$spec" ]; then add "$spec" "$corpus/form-feed" "$script"; fi
    done
    ;;
save)
    # Of the spec itself and of an edited one, after each call of a story.
    sed 's/yield;/& &/; s/Recover/Rest/; s/Left, Right/Right, Left/' tests/fuzz/whole.fsm > "$corpus/older.fsm"
    for spec in tests/fuzz/whole.fsm "$corpus/older.fsm"; do
        awk -v to="$corpus/seed-${spec##*/}" '/^forever/ { exit } { print } /^(tick|send|stop)/ { print "save " to NR }' \
            tests/fuzz/whole.script | "$build/t2gen" run "$spec" > /dev/null 2>&1
    done
    rm "$corpus/older.fsm"
    ;;
old_save)
    # As release 0.1 wrote them, of the spec as it was then.
    for save in tests/fuzz/whole.save tests/fuzz/old_saves/*; do add "$save"; done
    ;;
esac
rm "$corpus/form-feed"
for find in tests/fuzz/finds/"$target"-*; do
    if [ -f "$find" ]; then add "$find"; fi
done
