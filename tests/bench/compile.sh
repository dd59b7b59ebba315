# What a C compiler takes at -O2 for a spec of some shape, and for one that is ten times as large.

waits() {
    awk -v count="$1" 'BEGIN {
        print "machine m; action act(int n); start Scene; state Scene {"
        for (i = 0; i < count; i++) printf "act(%d); wait %d ticks;\n", i, 1 + i % 60
        print "}"
    }'
}

# One state, with all its lines in one loop, and a choice at every fifth.
story() {
    awk -v count="$1" 'BEGIN {
        print "machine m; action say(int line); query bool agrees(); event next, skip;"
        print "int trust = 0; start Story; state Story { on skip pop; loop {"
        for (i = 0; i < count; i += 5) {
            for (j = i; j < i + 3; j++) printf "say(%d); await next;\n", j
            printf "if (agrees()) { trust += 1; say(%d); await next; }\n", i + 3
            printf "else { say(%d); wait 30 ticks; }\n", i + 4
        }
        print "} }"
    }'
}

busy_states() {
    awk -v count="$1" 'BEGIN {
        print "machine m; action act(int n); query bool sees(); event next, hit; start S0(1);"
        print "modal state Stunned { wait 10 ticks; }"
        for (i = 0; i < count; i++) {
            printf "state S%d(int n) {\n    on hit push Stunned;\n    on exit act(%d);\n", i, -i
            printf "    when (sees()) goto S%d(2);\n", (i * 7919 + 13) % count
            printf "    repeat (n) { act(%d); yield; }\n    await next;\n", i
            printf "    goto S%d(n + 1);\n}\n", (i + 1) % count
        }
    }'
}

small=${BENCH_SIZE:-500}
large=$((small * 10))
echo '| shape | compiler | from | time, memory | ten times as many | time grows | memory grows |'
echo '| --- | --- | ---: | ---: | ---: | ---: | ---: |'
for shape in ${BENCH_SHAPE:-waits story busy_states}; do
    for size in "$small" "$large"; do
        "$shape" "$size" > "$shape$size.fsm"
        t2gen "$shape$size.fsm" -o .
    done
    for compiler in ${BENCH_COMPILERS:-gcc clang}; do
        measure 1 "exec $compiler -O2 -c $shape${small}_fsm.c" \
            "exec $compiler -O2 -c $shape${large}_fsm.c" > figures
        awk -v title="$(echo "$shape" | tr _ ' ') | $compiler | $small" '
            { cells = cells sprintf(" %.2f s, %.0f MB |", $1, $2); time[NR] = $1; memory[NR] = $2 }
            END { printf "| %s |%s %.1f | %.1f |\n", title, cells, time[2] / time[1], memory[2] / memory[1] }' figures
    done
done
echo
