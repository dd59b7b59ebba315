# What it takes to check and generate a machine of many states, and to compile the result. Ragel
# gets as many states in two forms: a state chart of the same graph, and the form at which it is
# fastest, a plain ring with no labels.

sizes=${BENCH_STATES:-100 1000 10000}

# Nine states in ten are places, and the tenth is an errand that nine places push.
spec() {
    awk -v count="$1" 'BEGIN {
        errands = count / 10 - 1
        places = count - errands - 1
        print "machine world; action act(int n); event next, skip, reset, hit; start Place0;"
        print "trait Common { on reset goto Place0; on hit push Stunned; }"
        print "state Stunned { on hit { } on next { } wait 10 ticks; }"
        for (i = 0; i < places; i++) {
            printf "state Place%d with Common {\n    on skip goto Place%d;\n", i, (i * 7919 + 13) % places
            printf "    act(%d);\n    await next;\n    push Errand%d;\n", i, i % errands
            printf "    goto Place%d;\n}\n", (i + 1) % places
        }
        for (i = 0; i < errands; i++)
            printf "state Errand%d {\n    act(%d);\n    wait %d ticks;\n}\n", i, -i, 1 + i % 60
    }'
}

ragel_chart() {
    awk -v count="$1" 'BEGIN {
        errands = count / 10 - 1
        places = count - errands - 1
        print "%%{\nmachine world;\nnext = 0; skip = 1; reset = 2; hit = 3; over = 4;"
        print "action stun { fcall stunned; }\naction leave { fret; }\nstunned := (hit | next)* over @leave;"
        for (i = 0; i < errands; i++) {
            printf "action run%d { act(%d); fcall errand%d; }\n", i, -i, i
            printf "errand%d := (hit @stun)* over @leave;\n", i
        }
        for (i = 0; i < places; i++) printf "action act%d { act(%d); }\n", i, i
        print "main := start: (next @act0 -> place0)"
        for (i = 0; i < places; i++) {
            skipped = (i * 7919 + 13) % places
            printf ", place%d: (skip @act%d -> place%d | reset @act0 -> place0", i, skipped, skipped
            printf " | hit @stun -> place%d | next @run%d -> place%d)\n", i, i % errands, (i + 1) % places
        }
        print ";\nwrite data;\n}%%\nvoid run(void) {\n%% write exec;\n}"
    }'
}

ragel_ring() {
    awk -v count="$1" 'BEGIN {
        print "%%{\nmachine world;\nnext = 0; reset = 1; hit = 2; over = 3;"
        print "action stun { fcall stunned; }\naction reset { fgoto main; }"
        print "stunned := (hit | next)* over @{ fret; };\ncommon = (hit @stun | reset @reset)*;"
        for (i = 1; i < count; i += 100) {
            printf "part%d =", i
            for (j = i; j < i + 100 && j < count; j++) printf "\n    common next @{ act(%d); }", j
            print ";"
            parts = parts " part" i
        }
        print "main := (" parts " )*;\nwrite data;\n}%%\nvoid run(void) {\n%% write exec;\n}"
    }'
}

# row TITLE ROUNDS COMMAND [MOST]: measures the command at each size up to MOST, in place of its N.
row() {
    title=$1 rounds=$2 command=$3 most=${4-} gaps=
    set --
    for size in $sizes; do
        if [ "$size" -le "${most:-$size}" ]; then
            set -- "$@" "$(echo "$command" | sed "s/N/$size/g")"
        else
            gaps="$gaps |"
        fi
    done
    measure "$rounds" "$@" > figures
    awk -v title="$title" -v gaps="$gaps" '
        { cells = cells sprintf(" %.3f s, %.0f MB |", $1, $2); before = last; last = $1 }
        END { printf "| %s |%s%s %.1f |\n", title, cells, gaps, before ? last / before : 1 }' figures
}

head='| states |' rule='| --- |'
for size in $sizes; do
    spec "$size" > "world$size.fsm"
    ragel_ring "$size" > "ring$size.rl"
    ragel_chart "$size" > "chart$size.rl"
    head="$head $size |" rule="$rule ---: |"
done
printf '%s growth in the last step |\n%s ---: |\n' "$head" "$rule"

row '`t2gen`: check and generate' 7 'rm -rf outN && exec t2gen -Werror worldN.fsm -o outN'
if command -v ragel > /dev/null; then
    row '`ragel -G2`, a plain ring' 7 'exec ragel -G2 ringN.rl'
    # Its time grows as the square of the labels, so 10,000 would take over a minute.
    row '`ragel -G2`, the same graph' 3 'exec ragel -G2 chartN.rl' 1000
else
    echo '| `ragel -G2`: skipped, as it is not installed |'
fi
for compiler in ${BENCH_SCALE_COMPILERS-gcc}; do
    row "\`$compiler -O2\` on t2gen's C" 1 "exec $compiler -O2 -c -o outN/world.o outN/worldN_fsm.c"
done
echo
