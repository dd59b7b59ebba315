# The generated C is for people to read, and has only what its spec needs.

STRICT='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'

# draws_no_warning FILE: the optimiser has warnings of its own.
draws_no_warning() {
    for compiler in 'gcc -std=c99 -O2' 'clang -std=c99' 'g++ -x c++' 'clang++ -x c++'; do
        exits 0 $compiler $STRICT -c -o machine.o "$1"
        is "$out$err" ''
    done
}

# generates TEXT: of the machine m, whose source is then in $c.
generates() {
    echo "machine m; $1" > m.fsm
    exits 0 t2gen m.fsm --no-line
    c=$(cat m_fsm.c)
}

brings_both_forms() {
    cp "$TOP"/tests/emit/by_hand/* "$TOP"/specs/blink.fsm .
    exits 0 t2gen blink.fsm --no-line
    exits 0 t2gen guard.fsm --no-line
}

case_the_machines_written_by_hand_do_the_same() {
    brings_both_forms
    exits 0 gcc $STRICT -DBLINK='"blink.c"' -DGUARD='"guard.c"' -o by_hand main.c
    exits 0 gcc $STRICT -DBLINK='"blink_fsm.c"' -DGUARD='"guard_fsm.c"' -o generated main.c
    exits 0 ./generated
    has "$out" 'Output:2'
    has "$out" 'to post 3'
    is "$(./by_hand)" "$out"
}

# UPDATE_EXPECTED=1 rewrites them.
case_the_output_beside_them_is_todays() {
    brings_both_forms
    for file in blink_fsm.c guard_fsm.c; do
        matches_file "$TOP/tests/emit/by_hand/$file.txt" "$(tail -n +2 $file)"
    done
}

case_lines_are_of_ordinary_width() {
    brings_both_forms
    is "$(awk 'length > 100' blink_fsm.[ch] guard_fsm.[ch] t2fsm.h)" ''
}

case_no_pragma_hides_a_warning_of_the_machine() {
    brings_both_forms
    is "$(cat blink_fsm.[ch] guard_fsm.[ch] t2fsm.h | grep -oE -- '-W[a-z-]+' | sort -u | xargs)" \
        '-Wignored-pragmas -Wunknown-pragmas'
}

case_places_labels_and_constants_have_the_specs_names() {
    generates 'const int REST = 3; const float PACE = 0.1; action go(int n, float x); event hit; start S;
               state S { wait REST ticks; nap: yield; await hit; await hit; go(REST + 1, PACE); }'
    for text in 'goto t2_after_wait;' 't2_after_nap:' m_fsm_at_S_await_hit, m_fsm_at_S_await_hit_2, \
        'int32_t m_fsm_const_REST = 3;' ', m_fsm_const_REST);' ' 4, m_fsm_const_PACE);'; do
        has "$c" "$text"
    done
    draws_no_warning m_fsm.c
}

case_names_that_would_meet_are_numbered() {
    generates 'start A; state A { pending: yield; b_c: yield; goto A_b; } state A_b { c: stay; }'
    has "$c" m_fsm_at_A_pending_2
    has "$c" m_fsm_at_A_b_c_2
    draws_no_warning m_fsm.c
}

case_a_machine_gets_only_the_parts_of_the_runtime_that_it_needs() {
    generates 'start S; state S { wait 2 ticks; }'
    lacks "$(cat m_fsm.h)" T2_PART_
    lacks "$(cat t2fsm.h)" t2_round
    lacks "$c" m_fsm_fault
    cp t2fsm.h first.h
    generates 'start S; state S { wait 2 seconds; }'
    is "$(grep -o 'define T2_PART_.*' m_fsm.h | xargs)" 'define T2_PART_FLOATS_H define T2_PART_SECONDS_H'
    exits 0 cmp t2fsm.h first.h
    is "$(listing .)" 'first.h m.fsm m_fsm.c m_fsm.h t2fsm.h'
}

case_a_foregone_test_draws_no_warning() {
    echo 'typedef struct Body { uint8_t ammo; } Body;' > m.h
    generates 'include "m.h"; context Body; field uint8_t ammo; enum Side { Left, Right }
        event go(int n, bool b, Side s); action put(bool b); start S;
        state S { on go(n, b, s) {
            n = n; put(n == n); put(b != b); put(s == s); put((n & 4) == 3); put((n | 1) == 0);
            put(n < 1 && n > 2); put(n != 1 || n != 2); put(ammo < 0); put(ammo <= 255);
            put(int(s) >= 0); put(s < Side.Left); put(s <= Side.Right);
            put(n <= 2147483647); put(n > 1 && n < 5); put((n & 4) != 0);
        } stay; }'
    has "$c" ', (v_n > 1) && (v_n < 5));'
    has "$c" ', (v_n & 4) != 0);'
    draws_no_warning m_fsm.c
}
