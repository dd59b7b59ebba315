GRAPHS=$TOP/tests/emit/diagrams

# matches FILE: $out is that file. UPDATE_EXPECTED=1 rewrites it.
matches() {
    [ "${UPDATE_EXPECTED:-}" != 1 ] || printf '%s\n' "$out" > "$1"
    printf '%s\n' "$out" | diff "$1" -
}

# draws SPEC: Graphviz takes its diagram without a complaint.
draws() {
    t2gen graph "$1" > graph.dot 2> messages || is $? 1
    exits 0 dot -Tsvg -o graph.svg graph.dot
    is "$err" ''
}

# The red nodes and edges of the DOT in $out.
red_parts() {
    printf '%s\n' "$out" | sed -n 's/^ *\([^[]*\) \[.*#d00000.*/\1/p' | paste -s -d ,
}

case_each_kind_of_node_and_edge() {
    exits 0 t2gen graph "$GRAPHS/kinds.fsm"
    matches "$GRAPHS/kinds.dot"
    exits 0 t2gen graph --format mermaid "$GRAPHS/kinds.fsm"
    matches "$GRAPHS/kinds.mmd"
}

case_branches_stand_within_their_holder() {
    draws "$GRAPHS/branches.fsm"
    exits 0 t2gen graph "$GRAPHS/branches.fsm"
    matches "$GRAPHS/branches.dot"
    exits 0 t2gen graph --from Scene --format mermaid "$GRAPHS/branches.fsm"
    matches "$GRAPHS/branches.mmd"
}

case_results_kept_events_and_wait_until() {
    echo 'machine m; kept event landed; event yes; query bool near(); start Root;
int twice(int n) { if (n < 0) return 0; return 2 * n; }
state Root { wait until (near()); int n = push Ask; if (twice(n) > 2) goto Over; }
state int Ask { on yes pop twice(1); await landed; pop 0; }
state Over { stay; }' > m.fsm
    draws m.fsm
    exits 0 t2gen graph m.fsm
    has "$out" '<b>int Ask</b><br/>keeps landed<br/>await landed: pop 0<br/>on yes: pop twice(1)>'
    has "$out" 'n0 -> n1 [label=< wait until (near()): takes int <br/> <i>push</i> >'
    has "$out" 'n0 -> n2 [label=< if (twice(n) &#62; 2) >'
    is "$(printf '%s\n' "$out" | grep -c ' -> ')" 3
}

case_windows_line_ends_give_the_same_diagram() {
    sed 's/$/\r/' "$GRAPHS/kinds.fsm" > kinds.fsm
    exits 0 t2gen graph --format=dot kinds.fsm
    is "$out" "$(cat "$GRAPHS/kinds.dot")"
}

# `make mermaid` holds the expected file against Mermaid itself.
case_text_stays_text() {
    draws "$GRAPHS/odd_text.fsm"
    sh "$GRAPHS/shows_odd_text.sh" graph.svg
    exits 0 t2gen graph --format mermaid "$GRAPHS/odd_text.fsm"
    matches "$GRAPHS/odd_text.mmd"
}

case_graphviz_draws_every_example() {
    specs=$(grep -rl '^machine' "$TOP/specs" | grep '\.fsm$' | grep -v /mistakes/)
    has "$specs" blink.fsm
    for spec in $specs; do
        draws "$spec"
    done
}

case_a_ring_of_gotos_is_red_and_the_way_in_is_not() {
    echo 'machine m; start In; state In { yield; goto A; }
state A { goto B; } state B { goto A; }' > m.fsm
    exits 1 t2gen graph m.fsm
    has "$err" 'error: '
    is "$(red_parts)" 'n1,n2,n1 -> n2,n2 -> n1'
    exits 1 t2gen graph --format mermaid m.fsm
    is "$(printf '%s\n' "$out" | grep -c '#d00000')" 4
}

case_an_endless_loop_is_an_edge() {
    echo 'machine m; query bool q(); start A; state A { while (q()) { } }' > m.fsm
    exits 1 t2gen graph m.fsm
    is "$(red_parts)" 'n0,n0 -> n0'
    has "$out" 'while (q())'
}

case_only_the_interrupt_that_piles_up_is_red() {
    echo 'machine m; event a, b; start A; modal state B { yield; } state C { stay; }
state A { on a push B; on b push C; stay; }' > m.fsm
    exits 1 t2gen graph m.fsm
    has "$(red_parts)" 'n2 -> n1'
    lacks "$(red_parts)" n0
}

case_a_cycle_through_a_sequence_and_a_signal() {
    echo 'machine m; signal s; start A; state B { } state C { throw s; }
state A { on s goto A; push B, C; }' > m.fsm
    exits 1 t2gen graph m.fsm
    for part in 'n2 -> n5' 'n5 -> n1' 'n1 -> n4' 'n2 -> n4' 'n2 -> n2'; do
        has "$(red_parts)" "$part"
    done
}

case_long_lists_are_cut() {
    for count in 24 25; do
        echo "machine m; start $(seq -s , -f 'A(%g)' $count); state A(int n) { wait n ticks; }" > m.fsm
        draws m.fsm
        mv graph.dot $count.dot
    done
    has "$(cat 24.dot)" '24. A(24)<br align="left"/>>'
    has "$(cat 25.dot)" '24. A(24)<br align="left"/>...<'
}

# trait_spec COUNT HANDLER: that many states, from n1 on, have a trait with that handler.
trait_spec() {
    echo "machine m; event e; start $(seq -s , -f 'A%g' "$1"); trait T { $2 }
modal state Pause { yield; } $(seq -f 'state A%g with T { stay; }' "$1")" > m.fsm
}

case_the_arrows_of_a_widely_shared_trait_are_drawn_once() {
    trait_spec 3 'on e push Pause;'
    exits 0 t2gen graph m.fsm
    is "$(printf '%s\n' "$out" | grep -c -e '-> n0')" 3
    lacks "$out" trait
    trait_spec 4 'on e push Pause;'
    exits 0 t2gen graph m.fsm
    is "$(printf '%s\n' "$out" | grep -c -e '-> n0')" 1
    is "$(printf '%s\n' "$out" | grep -c 'with T')" 4
    has "$out" 'n7 [label=<<i>trait</i><br/><b>T</b>>'
    has "$out" 'n7 -> n0'
}

case_a_cycle_through_a_shared_trait_is_drawn_at_its_state() {
    trait_spec 4 'on e push A1;'
    exits 1 t2gen graph m.fsm
    has "$(red_parts)" 'n1 -> n1'
}

case_characters_that_xml_forbids_are_spelt_out() {
    printf 'machine m; start A("\357\277\276"), A("\357\277\277\357\277\275");
action say(string s); state A(string s) { say(s); }' > m.fsm
    draws m.fsm
    exits 0 xmllint --noout graph.svg
    has "$(cat graph.svg)" 'U+FFFE'
    exits 0 t2gen graph --format mermaid m.fsm
    has "$out" "U+FFFF#62;$(printf '\357\277\275')"
}

# ring_spec COUNT CONDITION: that many states in a ring, and so one arrow more.
ring_spec() {
    echo "machine m; event e; query bool q(string s); start S1;
$(seq "$1" | awk -v n="$1" -v c="$2" '{ print "state S" $1 " { on e when (" c ") goto S" $1 % n + 1 "; stay; }" }')" > m.fsm
}

case_a_text_too_long_for_mermaid_draws_a_warning() {
    ring_spec 350 'q("a label that takes up some room")'
    exits 0 t2gen graph -Werror --format mermaid m.fsm
    has "$err" "warning: the diagram has $((${#out} + 1)) characters"
    has "$err" 'at most 50000 [large-diagram]'
    for option in --from --no-labels '--format dot'; do has "$err" "'$option"; done
    exits 1 t2gen graph -Werror=large-diagram --format mermaid m.fsm
    for options in '--format mermaid --no-labels' '--format mermaid -Wno-large-diagram' ''; do
        exits 0 t2gen graph $options m.fsm
        is "$err" ''
    done
}

case_mermaid_counts_characters_and_not_bytes() {
    ring_spec 300 'q("敵が町に近づいて来たので門を閉めて鐘を鳴らします")'
    exits 0 t2gen graph --format mermaid m.fsm
    [ "${#out}" -gt 50000 ]
    is "$err" ''
}

case_too_many_arrows_for_mermaid_draw_a_warning() {
    for count in 499 500; do
        ring_spec $count 'q("")'
        t2gen graph --format mermaid --no-labels m.fsm > $count.mmd 2> $count.messages
    done
    is "$(grep -c -e '-->' 499.mmd)" 500
    is "$(cat 499.messages)" ''
    has "$(cat 500.messages)" 'the diagram has 501 arrows'
}

case_one_part_of_a_machine() {
    echo 'machine m; event e; signal s; start Title; state Title { on s goto Title; await e; push Town; }
state Town { on e push Shop, Inn; stay; } modal state Shop { yield; } state Inn { throw s; }' > m.fsm
    exits 0 t2gen graph m.fsm --from Town
    for name in Town Shop Inn s; do has "$out" "<b>$name</b>"; done
    lacks "$out" n0
    has "$out" 'n4 -> n1'
    has "$out" 'on e'
    exits 0 t2gen graph m.fsm --from Town --no-labels --format mermaid
    has "$out" 'n1 ==> n5'
    lacks "$out" n0
    exits 2 t2gen graph m.fsm --from Twon
    is "$out" ''
    has "$err" "not 'Twon'; did you mean 'Town'?"
}
