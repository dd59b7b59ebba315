# What it takes to check and generate a machine of many states, and to compile the result. Ragel
# gets as many states, with the same events, actions, calls and jumps.

sizes=${BENCH_STATES:-100 1000 10000}

# In both, nine states in ten are places, and the tenth is an errand that nine places push.
spec() {
    awk -v count="$1" 'BEGIN {
        errands = count / 10 - 1
        places = count - errands - 1
        print "machine world; action act(int n); event next, skip, reset, hit; start Place0;"
        print "trait Common { on reset goto Place0; on hit push Stunned; }"
        print "state Stunned { on hit { } wait 10 ticks; }"
        for (i = 0; i < places; i++) {
            printf "state Place%d with Common {\n    on skip goto Place%d;\n", i, (i * 7919 + 13) % places
            printf "    act(%d);\n    await next;\n    push Errand%d;\n", i, i % errands
            printf "    goto Place%d;\n}\n", (i + 1) % places
        }
        for (i = 0; i < errands; i++)
            printf "state Errand%d {\n    act(%d);\n    wait %d ticks;\n}\n", i, -i, 1 + i % 60
    }'
}

ragel_spec() {
    awk -v count="$1" 'BEGIN {
        errands = count / 10 - 1
        places = count - errands - 1
        print "%%{\nmachine world;\nnext = 0; skip = 1; reset = 2; hit = 3; over = 4;"
        print "action stun { fcall stunned; }\naction leave { fret; }\nstunned := hit* over @leave;"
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

# rows TITLE ROUNDS COMMAND: measures the command at each size, which stands for its N.
rows() {
    title=$1 rounds=$2 command=$3
    set --
    for size in $sizes; do
        set -- "$@" "$(echo "$command" | sed "s/N/$size/g")"
    done
    measure "$rounds" "$@" > figures
    awk -v title="$title" '{ row = row sprintf(" %.3f s, %.0f MB |", $1, $2); before = last; last = $1 }
        END { printf "| %s |%s %s |\n", title, row, before ? sprintf("%.1f", last / before) : "" }' figures
}

head='| states |' rule='| --- |'
for size in $sizes; do
    spec "$size" > "world$size.fsm"
    ragel_spec "$size" > "world$size.rl"
    head="$head $size |" rule="$rule ---: |"
done
printf '%s growth in the last step |\n%s ---: |\n' "$head" "$rule"

rows '`t2gen`: check and generate' 7 'rm -rf outN && exec t2gen worldN.fsm -o outN'
if command -v ragel > /dev/null; then
    rows '`ragel -G2`' 3 'exec ragel -G2 -o ragelN.c worldN.rl'
else
    echo '| `ragel -G2`: skipped, as it is not installed |'
fi
for compiler in ${BENCH_SCALE_COMPILERS-gcc}; do
    rows "\`$compiler -O2\` on t2gen's C" 1 "exec $compiler -O2 -c -o outN/world.o outN/worldN_fsm.c"
done
echo
