#!/bin/sh
# usage: seed.sh TARGET FOLDER
# Adds the repository's specs, scripts and earlier finds to a fuzzer's corpus.
set -eu
target=$1 corpus=$2

add() {
    cat "$@" > "$corpus/seed-$(cat "$@" | cksum | tr ' ' -)"
}

printf '\f' > "$corpus/form-feed"
case $target in
spec)
    find specs tests -name '*.fsm' -size -16 | while read -r spec; do add "$spec"; done
    ;;
script)
    add tests/fuzz/whole.script
    find specs tests -name '*.script' -size -16 | while read -r script; do
        spec=${script%.script}.fsm
        if [ -f "$spec" ]; then add "$spec" "$corpus/form-feed" "$script"; fi
    done
    ;;
esac
for find in tests/fuzz/finds/"$target"-*; do
    if [ -f "$find" ]; then add "$find"; fi
done
