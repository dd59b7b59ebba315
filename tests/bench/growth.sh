# How time and memory grow when a spec is made ten times as large in one way. Growth in step with
# the spec is 10 times or less.

# each FORMAT: prints it $size times, with %1 as 1, 2, 3... and %2 as the number after that.
each() {
    awk -v count="$size" -v format="$1" 'BEGIN {
        pieces = split(format, piece, "%")
        for (i = 1; i <= count; i++) {
            line = piece[1]
            for (p = 2; p <= pieces; p++) line = line (i + substr(piece[p], 1, 1) - 1) substr(piece[p], 2)
            print line
        }
    }'
}

last_state() { echo "state S$((size + 1)) { stay; }"; }
in_a_state() { echo 'state S1 {' && each "$1" && echo 'stay; }'; }

states() { each 'state S%1 { await poke; goto S%2; }' && last_state; }
states_that_never_wait() { each 'state S%1 { act(%1); goto S%2; }' && last_state; }
depth_of_the_stack() { each 'state S%1 { on tick act(%1); push S%2; }' && last_state; }
events_of_one_state() { each 'event e%1;' && in_a_state 'on e%1 act(%1);'; }
events_and_states() { each 'event e%1; state S%1 { await e%1; goto S%2; }' && last_state; }
signals() { each 'signal s%1; state S%1 { on s%1 goto S%2; push T%1; } state T%1 { throw s%1; }' && last_state; }
traits() { each 'trait T%1 { on poke goto S%2; } state S%1 with T%1 { stay; }' && last_state; }
interrupts() { each 'event e%1; modal state I%1 { yield; }' && in_a_state 'on e%1 push I%1;'; }
timers() { in_a_state 'after %1 ticks act(%1);'; }
waits_of_one_state() { in_a_state 'wait %1 ticks;'; }
loops_of_one_state() { in_a_state 'while (ask()) yield;'; }
actions() { each 'action a%1();' && in_a_state 'a%1();'; }
fields() { each 'const field int f%1;' && in_a_state 'act(f%1);'; }
constants() { each 'const int C%2 = C%1 + 1;' && echo 'const int C1 = 0;' && in_a_state 'act(C%2);'; }
enum_members() { echo 'enum E {' && each 'M%1,' && echo '} action use(E e);' && in_a_state 'use(E.M%1);'; }
strings() { echo 'action say(string text);' && in_a_state 'say(\"line %1\");'; }
flags() { each 'bool f%1; state S%1 { while (!f%1) f%1 = true; yield; goto S%2; }' && last_state; }

# Each shape, with a size that is already large for it.
shapes='states 2000
states_that_never_wait 1000
depth_of_the_stack 200
events_of_one_state 500
events_and_states 500
signals 200
traits 1000
interrupts 100
timers 100
waits_of_one_state 1000
loops_of_one_state 500
actions 2000
fields 500
constants 1000
enum_members 2000
strings 2000
flags 100'

write_spec() {
    echo 'machine m; context Game; action act(int n); query bool ask(); event poke; start S1;'
    "$shape"
}

echo '| more | from | time, memory | ten times as many | time grows | memory grows |'
echo '| --- | ---: | ---: | ---: | ---: | ---: |'
echo "$shapes" | while read -r shape usual; do
    [ "${BENCH_SHAPE:-$shape}" = "$shape" ] || continue
    set --
    for size in "$usual" $((usual * 10)); do
        write_spec > "$shape$size.fsm"
        set -- "$@" "rm -rf out && exec t2gen -Wno-unused $shape$size.fsm -o out"
    done
    measure 3 "$@" > figures
    paste -s figures | awk -v shape="$(echo "$shape" | tr _ ' ')" -v usual="$usual" '{
        printf "| %s | %d | %.3f s, %.0f MB | %.3f s, %.0f MB |", shape, usual, $1, $2, $3, $4
        printf " %.1f | %.1f |\n", $3 / $1, $4 / $2 }'
done
echo
