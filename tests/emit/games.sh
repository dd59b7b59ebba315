# Each NAME.c in games/ is a program that asserts what it expects of NAME.fsm.

STRICT='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'
SANITIZED='-fsanitize=address,undefined -fno-sanitize-recover=all'

# generates NAME [OPTION...]: brings the games here, and generates the C of one.
generates() {
    [ -f calls.fsm ] || cp "$TOP"/tests/emit/games/* .
    spec=$1.fsm
    shift
    exits 0 t2gen "$spec" "$@"
}

# quietly COMMAND...: it succeeds and prints nothing.
quietly() {
    exits 0 "$@"
    is "$out$err" ''
}

# plays NAME COMPILER...: builds the program with its machine, and runs it.
plays() {
    name=$1
    shift
    generates "$name"
    quietly "$@" $STRICT -o "$name" "$name.c" "${name}_fsm.c"
    quietly "./$name"
}

# compiles FILE [FLAG...]: without a warning, as C and as C++.
compiles() {
    for compiler in 'gcc -std=c99' 'clang -std=c99' 'g++ -x c++ -std=c++11' 'clang++ -x c++ -std=c++20'; do
        quietly $compiler $STRICT -fsyntax-only "$@"
    done
}

case_calls_and_questions() {
    plays calls gcc -std=c99 $SANITIZED
    plays calls gcc -std=c99 -O2
}

case_the_games_structs_results_and_a_retry() {
    plays arena gcc -std=c99 $SANITIZED
    plays arena clang -std=c99 -O2
    compiles arena_fsm.c -DARENA_FSM_TRACE
    quietly tcc -o arena arena.c arena_fsm.c
    quietly ./arena
}

case_branches_and_a_false_assertion() {
    plays scene gcc -std=c99 $SANITIZED -DSCENE_FSM_TRACE
    plays scene clang -std=c99 -O2 -DSCENE_FSM_TRACE
    compiles scene_fsm.c
    compiles scene_fsm.c -DSCENE_FSM_TRACE
    sed -i "s/{ stay; }/{ $(printf 'yield; %.0s' $(seq 256))stay; }/" scene.fsm
    plays scene gcc -std=c99 -O2 -DSCENE_FSM_TRACE
    has "$(cat scene_fsm.c)" scene_fsm_part_0_run
}

case_a_proved_assertion_leaves_nothing() {
    echo 'machine m; action say(int n); int n; start S;
          bool is_small(int k) { assert(k >= 0); return k < 3; } int twice(int k) { return 2 * k; }
          state S { on exit { say(n); assert(twice(n) == 0); } assert(n == 0 && twice(n) == 0); yield; }' > m.fsm
    exits 0 t2gen m.fsm --no-line
    mv m_fsm.c asserted.c
    sed -i 's/assert([^;]*;//g' m.fsm
    exits 0 t2gen m.fsm --no-line
    cmp m_fsm.c asserted.c
}

case_branches_may_have_more_levels_than_16_bits_hold() {
    echo 'machine m; event e; limit depth 40000; start S; state S { race { push Deep; push Deep; } }
          state Deep { on e push Deep; stay; }' > m.fsm
    exits 0 t2gen m.fsm
    has "$(cat m_fsm.h)" 'M_FSM_MAX_FRAMES 120000'
    compiles m_fsm.c
    exits 0 t2gen m.fsm --save
    compiles m_fsm.c
}

case_branches_that_need_too_much_room_are_refused() {
    echo "machine m; query bool more(); limit depth 60000; start S;
          state Deep { $(printf 'int v%s; ' $(seq 40)) yield; if (more()) push Deep; }
          state S { together { yield; yield; }
                    race { push Deep; push Deep; } }" > m.fsm
    exits 1 t2gen m.fsm
    has "$err" "m.fsm:4:21: error: with this 'race', the machine's stacks take more than the limit of 16 MiB"
    [ ! -f m_fsm.c ]
}

case_a_large_machine_does_the_same() {
    generates arena
    sed -i "s/^    stay;/    $(printf 'yield; %.0s' $(seq 256))stay;/" arena.fsm
    plays arena gcc -std=c99 $SANITIZED
    has "$(cat arena_fsm.c)" arena_fsm_part_0_keep_landed
}

case_a_function_takes_only_what_it_needs_and_is_there_only_if_reached() {
    generates arena
    has "$(cat arena_fsm.c)" 'static int32_t arena_fsm_fn_twice(int32_t v_n) {'
    lacks "$(cat arena_fsm.c)" fn_never
    lacks "$(cat arena_fsm.c)" NEVER
}

case_a_narrow_field_needs_exactly_its_type() {
    for edit in 's/int16_t lean/uint16_t lean/' 's/uint32_t mask/int32_t mask/' \
        's/uint8_t team/uint16_t team/' 's/int8_t level/char level/'; do
        generates arena
        sed "$edit" "$TOP/tests/emit/games/arena.h" > arena.h
        for compiler in gcc 'clang++ -x c++'; do
            exits 1 $compiler -fsyntax-only arena_fsm.c
            has "$(echo "$err" | grep '^arena.fsm:')" "_must_be_$(echo "$edit" | cut -d / -f 2 | cut -d ' ' -f 1)"
        done
    done
}

case_a_game_in_cpp_links_with_a_machine_in_c() {
    generates calls
    quietly gcc -c calls_fsm.c
    quietly g++ $STRICT -o calls -x c++ calls.c -x none calls_fsm.o
    quietly ./calls
}

case_public_functions_reach_the_object_under_microsoft_rules() {
    generates calls
    exits 0 clang --target=x86_64-pc-windows-msvc -ffreestanding -O1 -S -o - calls_fsm.c
    has "$out" '.globl	calls_fsm_tick_busy'
    has "$out" '.globl	calls_fsm_send_echo'
}

case_the_same_calls_give_the_same_bytes() {
    plays bytes gcc -std=c99 -O2
    plays bytes clang -std=c99
}

case_a_batch_ticks_each_machine_once() {
    plays batch gcc -std=c99 $SANITIZED
    plays batch gcc -std=c99 -Os
}

# ThreadSanitizer cannot start at every address that a recent kernel may pick.
unshuffled() {
    if setarch -R true 2> /dev/null; then setarch -R "$@"; else "$@"; fi
}

case_disjoint_batches_run_on_threads() {
    generates batch
    quietly gcc -O1 -fsanitize=thread -pthread -o threads threads.c batch_fsm.c
    quietly unshuffled ./threads
    exits 66 unshuffled ./threads overlapping
    has "$err" 'data race'
}

case_the_trace_hook_reports_places() {
    generates traced
    compiles traced_fsm.c -DTRACED_FSM_TRACE
    quietly gcc -DTRACED_FSM_TRACE $SANITIZED -o traced traced.c traced_fsm.c
    exits 0 ./traced
    is "$out" "$(cat traced.txt)"
}

case_without_the_trace_hook_nothing_of_it_is_left() {
    generates traced --no-line
    gcc -DTRACED_FSM_TRACE -S -o with.s traced_fsm.c
    gcc -S -o without.s traced_fsm.c
    for word in traced_fsm_trace '"traced.fsm"' '"knock"' '"jammed"'; do
        has "$(cat with.s)" "$word"
        lacks "$(cat without.s)" "$word"
    done
}

case_gdb_stops_in_the_spec_and_shows_variables() {
    generates calls
    quietly gcc -g -o calls calls.c calls_fsm.c
    line=$(grep -n 'strikes++' calls.fsm | cut -d : -f 1)
    exits 0 gdb -nx -batch -ex "break calls.fsm:$line" -ex run -ex 'print *self' \
        -ex 'print m->v_lives' -ex next -ex 'print self->v_strikes' -ex continue \
        -ex 'print self->v_strikes' ./calls
    has "$out" "calls_fsm_run_Fight (m="
    has "$out" "$line	        strikes++;"
    has "$out" '$1 = {v_strikes = 0, v_side = 1 '
    has "$out" '$2 = 3'
    has "$out" "$((line + 1))	        swing("
    has "$out" '$3 = 1'
    has "$out" '$4 = 1'
}

case_lines_lead_to_the_spec_and_back() {
    generates traced -o made
    # Where the compiler takes each line to be, as "FILE LINE TEXT".
    awk '/^#line/ { line = $2; if ($3) file = $3; next } { print file, line++, $0 }' \
        file='"made/traced_fsm.c"' line=1 made/traced_fsm.c > places
    has "$(grep 'ctx->noise, 1)' places)" '"traced.fsm" 16 '
    has "$(grep 'ctx->noise, 2)' places)" '"traced_parts.fsm" 4 '
    for text in 'traced_fsm_nowhere,' 'static t2_step traced_fsm_settle' 't2_status traced_fsm_init'; do
        has "$(grep "$text" places)" "\"made/traced_fsm.c\" $(grep -n "$text" made/traced_fsm.c | cut -d : -f 1) "
    done
    generates traced --no-line -o bare
    # Only the wrapping differs, which may put a statement in braces.
    is "$(tr -d ' \n{}' < bare/traced_fsm.c)" "$(grep -v '^#line' made/traced_fsm.c | tr -d ' \n{}')"
}

case_an_odd_path_stays_text() {
    folder='a "b" \c ??! é */%s'
    mkdir -p "$folder"
    cp "$TOP"/tests/emit/games/traced* "$folder"
    exits 0 t2gen "$folder/traced.fsm" -o "$folder"
    quietly gcc -std=c99 $STRICT -DTRACED_FSM_TRACE -o traced "$folder/traced.c" "$folder/traced_fsm.c"
    exits 0 ./traced
    has "$out" "$folder/traced.fsm:8 push Shut"
}

case_odd_names_and_strings_stay_what_they_are() {
    STRICT="$STRICT -Wno-shadow" # the game has types named like parameters
    plays odd gcc -std=c99
    compiles odd_fsm.c -include stdio.h -include errno.h -include assert.h -Dnear= -Dfar= -DODD_FSM_TRACE
}

case_machines_share_one_unit_with_inline_actions() {
    generates legs
    for kind in fsm h; do sed 's/legs/arms/g; s/Legs/Arms/g; s/2 ticks/1 second/' legs.$kind > arms.$kind; done
    generates arms
    compiles unity.c
    echo '#include "legs_fsm.h"' > alone.c
    compiles alone.c
    quietly gcc -std=c99 -O2 $STRICT -o unity unity.c
    quietly ./unity
}

case_long_chains_and_deep_expressions_compile() {
    {
        echo 'machine deep; action say(int n); query bool ask(int n); event go(int n); start S;'
        echo 'state S { loop { await go(n);'
        for i in $(seq 300); do echo "if (ask($i)) say($i); else"; done
        echo 'say(0);'
        for i in $(seq 300); do echo "if (n == $i) say(-$i); else"; done
        echo "if (n == 0) say($(printf 'int(0.5 + %.0s' $(seq 95))n + 7$(printf ')%.0s' $(seq 95))); } }"
    } > deep.fsm
    plays deep clang -std=c99
    quietly g++ $STRICT -fsyntax-only -x c++ deep_fsm.c
}

case_a_field_too_narrow_for_its_type_is_refused() {
    echo 'machine m; include "m.h"; context Body;
field int hp;
field float x;
start S; state S { hp = 1; x = 1; }' > m.fsm
    quietly t2gen m.fsm
    echo 'typedef struct Body { long long hp; double x; } Body;' > m.h
    compiles m_fsm.c
    echo 'typedef struct Body { short hp; int x; } Body;' > m.h
    exits 1 gcc -fsyntax-only m_fsm.c
    has "$(echo "$err" | grep '^m.fsm:2:')" 'hp_must_hold_every_int'
    has "$(echo "$err" | grep '^m.fsm:3:')" 'x_must_hold_every_float'
}

case_an_interrupt_that_never_fits_draws_no_warning() {
    echo 'machine m; event e; limit depth 1; start S; state S { on e push S; wait 2 ticks; }' > m.fsm
    exits 0 t2gen m.fsm
    quietly gcc -std=c99 -O2 $STRICT -c m_fsm.c
    # With room for it, the interrupt freezes the wait. With none, it is only its fault.
    has "$(cat m_fsm.c)" 'return m_fsm_fault(m, ctx, call, T2_MODE_OVERFLOW'
    lacks "$(cat m_fsm.c)" 'm_fsm_freeze(m,'
    sed -i 's/depth 1/depth 2/' m.fsm
    exits 0 t2gen m.fsm
    has "$(cat m_fsm.c)" 'm_fsm_freeze(m,'
}

case_a_parameter_or_a_table_that_nothing_reads_draws_no_warning() {
    echo 'machine m; query int row(); const int T[] = {1, 2}; limit depth 1; start S;
          void f(int n) { n = 1; } state S { f(0); push U(T[row()]); } state U(int n) { stay; }' > m.fsm
    exits 0 t2gen m.fsm
    compiles m_fsm.c
    quietly gcc $STRICT -c m_fsm.c
}

case_an_endless_loop_out_of_reach_draws_no_warning() {
    echo 'machine far; action act(); bool is_on; start A; state A { if (is_on) goto B; stay; }
          state B { loop { act(); } yield; goto B; }' > far.fsm
    exits 0 t2gen far.fsm -Wno-dead-code
    compiles far_fsm.c
}

case_another_runtime_is_refused() {
    generates batch
    sed -i 's/define T2FSM_VERSION .*/define T2FSM_VERSION 1/' t2fsm.h
    exits 1 gcc -fsyntax-only batch_fsm.c
    has "$err" 'different versions of t2gen'
}

case_fast_math_is_refused_only_with_floats() {
    generates batch
    for compiler in gcc clang; do
        exits 1 $compiler -ffast-math -fsyntax-only batch_fsm.c
        has "$err" '-ffast-math changes'
        has "$err" T2_ALLOW_FAST_MATH
    done
    quietly gcc -ffast-math -DT2_ALLOW_FAST_MATH -fsyntax-only batch_fsm.c
    quietly gcc -ffast-math -fsyntax-only -x c batch_fsm.h
    safe_spec > door.fsm
    quietly t2gen door.fsm
    quietly gcc -ffast-math -fsyntax-only door_fsm.c
}

case_floats_are_never_fused() {
    echo 'machine m; event go(float a, float b, float c); action put(float x); start S;
state S { on go(a, b, c) put(a * b + c); stay; }' > m.fsm
    quietly t2gen m.fsm
    echo 'float plain(float a, float b, float c) { return a * b + c; }' > plain.c
    fusing='clang -O2 -ffp-contract=fast -ffreestanding -S -o -'
    for target in '--target=x86_64-linux-gnu -mfma' --target=aarch64-linux-gnu --target=riscv64-linux-gnu; do
        has "$($fusing $target plain.c)" fmadd
        exits 0 $fusing $target m_fsm.c
        lacks "$out" fmadd
    done
}

case_with_saves_a_call_has_a_budget() {
    generates budget --save
    quietly gcc -std=c99 $STRICT $SANITIZED -DBUDGET_FSM_BUDGET=1000 -o budget budget.c budget_fsm.c
    quietly ./budget
}

# UPDATE_EXPECTED=1 rewrites them.
case_the_output_is_the_golden_one() {
    cp "$TOP"/tests/emit/golden/guard.fsm .
    quietly t2gen guard.fsm
    for file in guard_fsm.h guard_fsm.c; do
        matches_file "$TOP/tests/emit/golden/$file.txt" "$(tail -n +2 $file)"
    done
}
