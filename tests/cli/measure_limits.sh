#!/bin/sh
# measure_limits.sh T2GEN FOLDER: what generating takes at each limit and just past it, and what
# refusing a file full of code takes.
set -eu
. tests/cli/sized_specs.sh
t2gen=$1
rm -rf "$2" && mkdir -p "$2" && cd "$2"

# measure STATUS: prints the processor time and the peak memory of a run that must end so.
# A refusal gets 1 GB.
measure() {
    status=0
    (
        [ "$1" -eq 0 ] || ulimit -v 1048576
        env time -o usage -f '%U %S %M' "$t2gen" sized.fsm -o out 2> messages
    ) || status=$?
    [ "$status" -eq "$1" ] || { cat messages && exit 1; }
    tail -n 1 usage | awk '{ printf "  %5.2f s %4d MB", $1 + $2, $3 / 1024 }'
    rm -rf out
}

printf '%-20s%17s%17s\n' '' 'the limit' 'just past it'
echo "$DIMENSIONS" | while read -r dimension limit _; do
    printf '%-20s' "$dimension"
    sized_spec "$dimension" "$limit" && measure 0
    sized_spec "$dimension" $((limit + 1)) && measure 1
    echo
done
for shape in $DENSE_SHAPES; do
    printf '%-37s' "a file full of $shape"
    "dense_$shape" && measure 1
    echo
done
