#!/bin/sh
# compare.sh RELEASE_BUILD T2GEN FOLDER SEED COUNT SPEC...: runs specs.sh on each SPEC and on COUNT
# random specs, on all cores, and adds up. FOLDER keeps the files of those that differ.
set -eu
export RELEASE_BUILD="$1" T2GEN="$2" FOLDER="$3"
seed=$4 count=$5
shift 5
rm -rf "$FOLDER"
mkdir -p "$FOLDER"

{
    printf '%s\n' "$@"
    seq "$seed" $((seed + count - 1))
} | xargs -n 10 -P "$(getconf _NPROCESSORS_ONLN)" sh "${0%/*}/specs.sh" > "$FOLDER/outcomes"

awk -v expected=$(($# + count)) -v folder="$FOLDER" '
    { total[$1]++ }
    $1 == "differs" || $1 == "sharper" { print }
    END {
        printf "%d specs; %d more are skipped, since the release finds them invalid\n",
            total["verdict"], total["skipped"]
        printf "compared: %d traces, %d saves, %d runs with loads, %d sets of C files\n",
            total["trace"], total["save"], total["loads"], total["c"]
        printf "%d differences, %d sharper verdicts\n", total["differs"], total["sharper"]
        if (total["differs"]) print "their files are in " folder
        exit total["differs"] || !total["loads"] || total["verdict"] + total["skipped"] != expected
    }' "$FOLDER/outcomes"
