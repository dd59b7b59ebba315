#!/bin/sh
# specs.sh CASE...: holds T2GEN against the t2gen in RELEASE_BUILD. A case is a spec's path, or a
# seed. Prints a line for each thing that it compares, and for each difference.
#
# Random specs and scripts come from the release's own soak, so they use nothing that it lacks.
set -eu
top=$PWD
soak=$RELEASE_BUILD/soak/soak

differs() {
    echo "differs $case: $1"
    is_same=false
}

# both NAME ARGUMENT...: runs each t2gen in its folder, and leaves its output and status in NAME.
# Messages are no part of the comparison, since their words may improve.
both() {
    output=$1
    shift
    for side in release ours; do
        cd "$work/$side"
        [ $side = ours ] && program=$T2GEN || program=$RELEASE_BUILD/t2gen
        status=0
        "$program" "$@" > "$output" 2> "../$side-$output.messages" || status=$?
        echo "status $status" >> "$output"
    done
    cd "$work"
}

same() {
    cmp -s "release/$1" "ours/$1"
}

# read_verdict SIDE: sets `verdict` and `depth`.
read_verdict() {
    read -r json < "$1/check"
    verdict=${json#*'"verdict":"'} depth=${json#*'"depth":'}
    verdict=${verdict%%'"'*} depth=${depth%%,*}
}

# A later check may decide what the release could not, drop a needless guard or prove a lower depth.
# Release 0.1 also called a loop a hang that had only outlasted the simulator.
is_sharper() {
    case $old_verdict:$verdict in
    unproved:safe | unproved:guarded | unproved:hang | unproved:growth) true ;;
    safe:safe | guarded:guarded | guarded:safe) [ "$depth" -le "$old_depth" ] ;;
    hang:safe | hang:guarded | hang:growth | hang:unproved)
        grep -q 'for longer than the simulator will follow' release/check
        ;;
    *) false ;;
    esac
}

compare_verdicts() {
    echo verdict
    old_verdict=$verdict old_depth=$depth
    read_verdict ours
    change="$old_verdict, depth $old_depth has become $verdict, depth $depth"
    if [ "$verdict $depth" = "$old_verdict $old_depth" ]; then
        return
    elif [ "$SAME_C" != 1 ] && is_sharper; then
        echo "sharper $case: $change"
    else
        differs "$change"
    fi
}

# compare_traces NAME SCRIPT
compare_traces() {
    both "$1" run "$spec" "$2"
    same "$1" || differs "the trace '$1'"
}

# with_saves COMMAND COUNT: the random script, with a save or a load before every 12th call. Saves
# are numbered upwards and loaded from COUNT down, so that each load moves the machine.
with_saves() {
    awk -v command="$1" -v count="$2" '
        /^(tick|send|draw|stop|init)/ && ++calls % 12 == 2 && done++ < count {
            print command == "save" ? "save " done ".save" : "load ../release/" count + 1 - done ".save"
        }
        { print }' random.script > "$1.script"
}

# The formats may differ. But the release's save, loaded and saved again, must be our own.
compare_save() {
    printf 'load release/%s\nsave again-%s\n' "$1" "$1" > again.script
    "$T2GEN" run "${spec#../}" again.script > again 2>&1 || true
    cmp -s "again-$1" "ours/$1" || differs "what $1 holds"
}

compare_saves() {
    with_saves save 4
    compare_traces saving ../save.script
    # The release has refused the script, as it does one with a string from the game.
    [ "$status" -ne 2 ] || return 0
    echo trace
    saves=0
    while [ -f "release/$((saves + 1)).save" ]; do
        saves=$((saves + 1))
        echo save
        compare_save $saves.save
    done
    [ $saves -gt 0 ] || return 0
    with_saves load $saves
    compare_traces loading ../load.script
    [ "$status" -eq 2 ] || echo loads
}

compare_c() {
    both plain "$spec" -o c/plain
    both saved "$spec" -o c/saved --save
    echo c && echo c
    diff -ru release/c ours/c > c.diff 2>&1 || differs 'the C'
}

# The spec with its imports pasted in, since the soak reads only one file.
flatten() (
    case " $(cat "$work/pasted") " in *" $1 "*) return ;; esac
    printf '%s ' "$1" >> "$work/pasted"
    sed '/^import "/d' "$1"
    for import in $(sed -n 's/^import "\([^"]*\)".*/\1/p' "$1"); do
        flatten "${1%/*}/$import"
    done
)

compare_case() {
    case $case in
    *.fsm) spec=$top/$case ;;
    *)
        spec=../random.fsm
        "$soak" -s "$case" spec | awk '/^\/\/ part.fsm$/ { part = 1 } { print > (part ? "part.fsm" : "random.fsm") }'
        ;;
    esac
    both check check --json "$spec"
    read_verdict release
    if [ "$verdict" = invalid ]; then
        echo skipped
        [ "$spec" != ../random.fsm ] || differs 'the release refuses its own random spec'
        return
    fi
    compare_verdicts
    if [ "$spec" = ../random.fsm ]; then
        "$soak" -s "$case" script > random.script
    else
        : > pasted
        flatten "$spec" > flat.fsm
        "$soak" -i flat.fsm script > random.script
    fi
    compare_saves
    if [ -f "${spec%.fsm}.script" ] && ! grep -Eq '^ *(save|load) ' "${spec%.fsm}.script"; then
        compare_traces own "${spec%.fsm}.script"
        echo trace
    fi
    case $SAME_C:$old_verdict in 1:safe | 1:guarded) compare_c ;; esac
}

for case in "$@"; do
    work=$FOLDER/$case
    is_same=true
    mkdir -p "$work/release" "$work/ours"
    cd "$work"
    compare_case
    cd "$top"
    if $is_same; then
        rm -rf "$work"
    fi
done
