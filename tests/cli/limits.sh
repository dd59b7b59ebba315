. "$TOP/tests/cli/sized_specs.sh"

# Runs the ordinary build in 1 GB of memory, and with the 1 MB stack that Windows gives a program.
capped() {
    (ulimit -v 1048576 && ulimit -s 1024 && exec "$BUILT/t2gen" "$@")
}

# limit_holds DIMENSION [check]: a spec at the limit becomes C, or passes the check, and one just
# past it gets that error and no other.
limit_holds() {
    command=${2:--oout}
    set -- $(echo "$DIMENSIONS" | grep "^$1 ")
    sized_spec "$1" $(($2 + 1))
    exits 1 capped sized.fsm -o out
    is "$(printf '%s\n' "$err" | sed -n 's/.* error: .* //p' | uniq)" "[$3]"
    [ ! -e out ]
    sized_spec "$1" "$2"
    exits 0 capped "$command" sized.fsm
}

# What recurses over such a spec stays within its stack, and C compilers take its C.
deepest_spec_works() {
    limit_holds "$1"
    echo 'tick 2' > script
    exits 0 capped run sized.fsm script
    exits 0 capped graph sized.fsm
    for compiler in gcc clang; do
        exits 0 $compiler -std=c99 -Wall -Wextra -Wpedantic -Werror -I. -fsyntax-only out/sized_fsm.c
    done
}

case_bytes() { limit_holds bytes; }
case_tokens() { limit_holds tokens; }
case_imports() { deepest_spec_works imports; }
case_name() { deepest_spec_works name; }
case_string() { deepest_spec_works string; }
case_parentheses() { deepest_spec_works parentheses; }
case_operators() { deepest_spec_works operators; }
case_nesting() { deepest_spec_works nesting; }
case_else_if() { deepest_spec_works else_if; }
case_parameters() { deepest_spec_works parameters; }
case_sequence() { deepest_spec_works sequence; }
case_table() { deepest_spec_works table; }
case_calls() { deepest_spec_works calls; }
case_state_variables() { limit_holds state_variables; }
case_machine_variables() { limit_holds machine_variables; }
case_states() { limit_holds states check; }
case_state_operations() { limit_holds state_operations; }
case_machine_operations() { limit_holds machine_operations; }
case_queue() { limit_holds queue; }
case_depth() { deepest_spec_works depth; }

case_a_function_counts_at_each_call() {
    sized_spec doublings 10
    exits 0 capped sized.fsm -o out
    sized_spec doublings 30
    exits 1 capped check sized.fsm
    is "$(printf '%s\n' "$err" | sed -n 's/.* error: .* //p')" '[too-large]'
    has "$err" 'a function counts in full at each call'
}

case_a_file_without_end_is_refused() {
    exits 1 capped check /dev/zero
    has "$err" '[too-large]'
}

case_a_file_full_of_code_is_refused_within_the_memory() {
    for shape in $DENSE_SHAPES; do
        "dense_$shape"
        exits 1 capped sized.fsm
        has "$err" ': error: '
    done
}

case_only_a_hundred_errors_are_printed() {
    { echo 'machine m; start S; state S {'; each 100 'unknown%d();\n'; } > start
    { cat start; echo '}'; } > m.fsm
    exits 1 t2gen m.fsm
    has "$(printf '%s\n' "$err" | tail -n 3)" unknown100
    { cat start; echo 'one_more(); }'; } > m.fsm
    exits 1 t2gen m.fsm
    is "$(printf '%s\n' "$err" | grep -c 'm.fsm:.* error: ')" 100
    has "$(printf '%s\n' "$err" | tail -n 1)" 'only the first 100 errors'
}

case_the_manual_states_each_limit() {
    stated=$(tr -d , < "$TOP/docs/limits.md")
    budgets=$(grep -rh --include='*.h' '_BUDGET = ' "$TOP/gen" |
        sed -n 's/.* = BUDGET(\([0-9* ]*\)).*/\1/p' | tr -d ' ')
    # One of the simulator's, and one from deep within the check's folders.
    has "$budgets" 10000000
    has "$budgets" 12000000
    set -f
    for limit in $(echo "$DIMENSIONS" | cut -d ' ' -f 2) $budgets; do
        has "$stated" "| $(($limit)) "
    done
}
