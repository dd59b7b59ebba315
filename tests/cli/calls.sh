# refuses MESSAGE ARGUMENT...: that call is wrong.
refuses() {
    message=$1
    shift
    exits 2 t2gen "$@"
    is "$out" ''
    is "$(echo "$err" | head -n 1)" "t2gen: error: $message"
    has "$err" "--help'."
}

warning_spec() {
    echo 'machine w; action idle(); start A; state A { stay; }'
}

case_version() {
    exits 0 t2gen --version
    is "$out" 't2gen 0.2.0'
}

case_each_command_has_its_own_help() {
    exits 0 t2gen --help
    has "$out" 't2gen graph'
    has "$out" '--depfile FILE'
    has "$out" 'missed-event'
    is "$err" ''
    exits 0 t2gen check -h
    has "$out" '--witness FILE'
    lacks "$out" '--depfile'
    exits 0 t2gen help graph
    has "$out" 'mermaid'
    exits 0 t2gen run --help
    has "$out" 'SPEC [SCRIPT]'
}

case_the_manuals_name_every_option() {
    options=$(for command in '' check run graph fmt lsp; do t2gen $command --help; done |
        sed -n 's/^  \(-[-a-zW]*\).*/\1/p' | sort -u)
    has "$options" --depfile-target
    for option in $options; do
        has "$(sed 's/\\-/-/g' "$TOP/docs/t2gen.1.in")" " $option"
        has "$(cat "$TOP/docs/commands.md")" "\`$option"
    done
}

case_wrong_calls() {
    refuses 'no spec is given'
    refuses 'no spec is given' check
    refuses "unknown option '--jsno'; did you mean '--json'?" check --jsno a.fsm
    refuses "unknown option '-save'; did you mean '--save'?" -save a.fsm
    refuses "unknown option '--output'; did you mean '-o'?" --output=x a.fsm
    refuses "unknown option '-x'" -x a.fsm
    refuses "'--json' is an option for 't2gen check'" --json a.fsm
    refuses "'-o' is an option for generating C" graph -o x a.fsm
    refuses "no warning is named 'unsed'; did you mean 'unused'?" -Wno-unsed a.fsm
    refuses "unknown command 'chek'; did you mean 'check'?" chek a.fsm
    refuses "the command 'check' must come first" -Werror check a.fsm
    refuses "'b.fsm' is one file too many for: t2gen [OPTION]... SPEC" a.fsm b.fsm
    refuses "'c' is one file too many for: t2gen run [OPTION]... SPEC [SCRIPT]" run a b c
    refuses "'-o' needs a value: -o DIR" a.fsm -o
    refuses "'-o' needs a value: -o DIR" a.fsm -o ''
    refuses "'--depfile' needs a value: --depfile FILE" --depfile --save a.fsm
    refuses "'--save' takes no value" --save=yes a.fsm
    refuses "'-o' is given twice" -o a -ob a.fsm
    refuses "the format is 'dot' or 'mermaid', not 'png'" graph --format png a.fsm
    refuses "'--depfile-target' needs '--depfile'" --depfile-target x a.fsm
    is "$(listing .)" ''
}

case_an_argument_cannot_drive_the_terminal() {
    exits 2 t2gen "$(printf -- '--\033[2J')"
    lacks "$err" "$(printf '\033')"
}

case_two_dashes_end_the_options() {
    safe_spec > -door.fsm
    exits 0 t2gen check -- -door.fsm
    is "$out" '-door.fsm: safe, depth 2'
}

case_check_goes_on_and_exits_with_the_worst() {
    safe_spec > a.fsm
    growing_spec > b.fsm
    echo 'machine c; start Gone;' > c.fsm
    exits 0 t2gen check a.fsm
    is "$out$err" 'a.fsm: safe, depth 2'
    exits 1 t2gen check b.fsm c.fsm a.fsm
    is "$out" 'b.fsm: growth
c.fsm: invalid
a.fsm: safe, depth 2'
    has "$err" 'c.fsm:1:18: error: '
    exits 2 t2gen check missing.fsm b.fsm
    is "$out" 'missing.fsm: invalid
b.fsm: growth'
}

case_a_guarded_spec_passes() {
    { growing_spec; echo 'limit depth 5;'; } > a.fsm
    exits 0 t2gen check a.fsm
    is "$out" 'a.fsm: guarded, depth 5'
    exits 0 t2gen a.fsm
    is "$(listing .)" 'a.fsm a_fsm.c a_fsm.h t2fsm.h'
}

case_every_command_tells_a_bad_spec_from_an_unreadable_one() {
    echo 'machine c; import "gone.fsm"; start A; state A { }' > bad.fsm
    mkdir folder.fsm
    for command in '' run graph; do
        exits 1 t2gen $command bad.fsm
        has "$err" 'gone.fsm'
        is "$out" ''
        exits 2 t2gen $command missing.fsm
        has "$err" 'missing.fsm'
        exits 2 t2gen $command folder.fsm
        has "$err" 'folder'
    done
}

case_json() {
    safe_spec > 'a "b".fsm'
    growing_spec > b.fsm
    exits 0 t2gen check --json 'a "b".fsm'
    is "$out" '{"file":"a \"b\".fsm","verdict":"safe","depth":2,"witness":null,"diagnostics":[]}'
    exits 1 t2gen check --json b.fsm b.fsm
    is "$err" ''
    is "$(echo "$(printf '%s\n' "$out" | wc -l)")" 2
    has "$out" '{"file":"b.fsm","verdict":"growth","depth":null,"witness":"'
    has "$out" '"severity":"error"'
}

case_verbose_shows_an_input_that_reaches_the_depth() {
    echo 'machine m; event go; start A; state A { await go; push B; } state B { stay; }' > a.fsm
    exits 0 t2gen check -v a.fsm
    has "$out" 'a.fsm: safe, depth 2
  deepest stack: A B
  input that reaches it:'
    printf '%s\n' "$out" | sed -n 's/^    //p' > deepest.script
    exits 0 t2gen run a.fsm deepest.script
    has "$out" '= A B'
    exits 0 t2gen check -v --json a.fsm
    has "$out" '"deepest_stack":"A B","deepest_input":"'
}

case_verbose_says_when_no_input_reaches_the_depth() {
    echo 'machine m; query int q(); start A; state B { stay; }
state A { int n = q(); if (n * n == 2) { push B; } stay; }' > a.fsm
    exits 0 t2gen check -v a.fsm
    has "$out" 'no input was found'
}

case_a_witness_replays() {
    safe_spec > a.fsm
    growing_spec > b.fsm
    cp b.fsm c.fsm
    exits 1 t2gen check --witness w.script a.fsm b.fsm c.fsm
    is "$(head -n 1 w.script)" '# Generated by t2gen for b.fsm'
    exits 1 t2gen run b.fsm w.script
    has "$out" 'Menu Menu'
    exits 1 t2gen check --witness=w.script c.fsm
    is "$(head -n 1 w.script)" '# Generated by t2gen for c.fsm'
}

case_no_witness_is_written_without_a_finding() {
    safe_spec > a.fsm
    echo 'machine' > b.fsm
    exits 0 t2gen check --witness w a.fsm
    is "$err" ''
    exits 1 t2gen check --witness w b.fsm
    has "$err" 'no witness was written'
    is "$(listing .)" 'a.fsm b.fsm'
}

case_warning_options() {
    warning_spec > w.fsm
    exits 0 t2gen check w.fsm
    has "$err" 'warning: '
    exits 1 t2gen -Werror w.fsm
    has "$err" 'error: '
    has "$err" 'unused'
    is "$(listing .)" w.fsm
    exits 0 t2gen -Werror -Wno-unused w.fsm
    is "$out$err" ''
}

case_a_warning_is_made_an_error_by_name() {
    warning_spec > w.fsm
    exits 1 t2gen check -Werror=unused w.fsm
    exits 1 t2gen check -Werror=all w.fsm
    exits 0 t2gen check -Werror=dead-code w.fsm
    has "$err" 'warning: '
    exits 0 t2gen check -Wno-unused -Werror=unused -Werror=all w.fsm
    is "$err" ''
    refuses "no warning is named 'unusde'; did you mean 'unused'?" -Werror=unusde w.fsm
    refuses "no warning is named ''" -Werror= w.fsm
}

case_colour_only_on_a_terminal() {
    escape=$(printf '\033')
    echo 'machine c; start Gone;' > c.fsm
    export TERM=xterm
    for call in 't2gen c.fsm || true' 't2gen -x || true'; do
        exits 0 script -qec "$call" /dev/null
        has "$out" "$escape["
        for quiet in NO_COLOR=1 TERM=dumb; do
            exits 0 script -qec "$quiet $call" /dev/null
            has "$out" 'error: '
            lacks "$out" "$escape"
        done
        exits 0 sh -c "$call"
        lacks "$err" "$escape"
    done
}

case_a_failed_write_to_standard_output_is_an_error() {
    safe_spec > a.fsm
    for call in --help 'check a.fsm' 'check a.fsm a.fsm' 'graph a.fsm' 'run a.fsm /dev/null'; do
        exits 2 sh -c "t2gen $call > /dev/full"
        has "$err" 'cannot write to standard output'
    done
}

# The sanitizers cannot start under a cap on memory, so this is the ordinary build.
case_out_of_memory_is_an_error() {
    { echo 'machine m; start S1;'; seq -f 'state S%g { yield; yield; }' 50000; } > big.fsm
    exits 2 sh -c "ulimit -v 12000; exec '$BUILT/t2gen' big.fsm"
    is "$err" 't2gen: error: out of memory'
    is "$(listing .)" big.fsm
}

# Some C libraries for POSIX have an O_BINARY: Cygwin's is a macro, and others' are enumerators.
case_a_library_may_define_o_binary_in_any_way() {
    for definition in '#define O_BINARY 0x10000' 'enum { O_BINARY = 0x8000 };'; do
        echo "$definition" > library.h
        exits 0 cc -std=c11 -Wall -Werror -include library.h -I"$TOP/gen" -c "$TOP/gen/cli/system.c"
    done
}
