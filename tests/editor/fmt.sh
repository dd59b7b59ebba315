UNTIDY='int a;int b;'
TIDY='int a;
int b;'

case_files_are_rewritten_in_place() {
    mkdir '台本 1'
    echo "$UNTIDY" > '台本 1/a.fsm'
    echo "$UNTIDY" > b.fsm
    chmod 640 b.fsm
    ln -s b.fsm link.fsm
    exits 0 t2gen fmt '台本 1/a.fsm' link.fsm
    is "$out$err" ''
    is "$(cat '台本 1/a.fsm')" "$TIDY"
    is "$(cat b.fsm)" "$TIDY"
    is "$(stat -c %a b.fsm) $(readlink link.fsm)" '640 b.fsm'
    before=$(snapshot .)
    exits 0 t2gen fmt '台本 1/a.fsm' b.fsm
    is "$(snapshot .)" "$before"
}

case_check_changes_nothing() {
    echo "$UNTIDY" > a.fsm
    echo "$TIDY" > b.fsm
    printf 'int a;\r\nint b;\n' > c.fsm
    before=$(snapshot .)
    exits 0 t2gen fmt --check b.fsm
    is "$out$err" ''
    exits 1 t2gen fmt --check a.fsm b.fsm c.fsm
    has "$err" "a.fsm:1:7: error: 't2gen fmt' would change the file, first of all here [unformatted]"
    has "$err" 'c.fsm: error: the lines do not all end alike'
    lacks "$err" b.fsm
    is "$(snapshot .)" "$before"
}

case_a_dash_filters() {
    echo "$UNTIDY" > a.fsm
    exits 0 t2gen fmt - < a.fsm
    is "$out" "$TIDY"
    exits 1 t2gen fmt --check - < a.fsm
    is "$out" ''
    echo 'int  a' > bad.fsm
    exits 1 t2gen fmt - < bad.fsm
    is "$out" 'int  a'
    has "$err" '<stdin>:1:7: error:'
}

case_a_faulty_file_is_left_whole_and_holds_up_no_other() {
    printf 'state A {stay}' > bad.fsm
    echo "$UNTIDY" > good.fsm
    exits 1 t2gen fmt bad.fsm good.fsm
    has "$err" "bad.fsm:1:14: error: a ';' is missing here"
    is "$(cat bad.fsm)" 'state A {stay}'
    is "$(cat good.fsm)" "$TIDY"
    mkdir folder
    exits 2 t2gen fmt folder absent.fsm bad.fsm
    has "$err" 'folder: error: cannot read the file: it is a folder'
    has "$err" 'absent.fsm: error: cannot read the file: there is no such file'
}

case_a_file_that_cannot_be_written_is_left_whole() {
    echo "$UNTIDY" > locked.fsm
    chmod a-w locked.fsm
    seq -f 'int a%g ;' 2000 > large.fsm
    before=$(snapshot .)
    exits 2 t2gen fmt locked.fsm
    has "$err" "cannot write 'locked.fsm': it is read-only"
    exits 2 sh -c 'ulimit -f 4; exec t2gen fmt large.fsm'
    has "$err" "cannot write 'large.fsm': File too large"
    is "$(snapshot .)" "$before"
}

case_a_spec_named_fmt_still_compiles() {
    exits 2 t2gen fmt
    has "$err" 'no spec is given'
    safe_spec > fmt
    exits 0 t2gen fmt
    exits 0 t2gen fmt -o out --save -Werror
    is "$(listing .)" 'fmt fmt_fsm.c fmt_fsm.h out t2fsm.h'
    has "$(listing out)" t2save.h
    exits 0 t2gen fmt --help
    has "$out" --check
    exits 1 t2gen fmt --check fmt
    exits 0 t2gen fmt fmt
    exits 0 t2gen fmt fmt --check
}

# Nothing tells these waits apart but their rank.
case_a_save_keeps_its_place() {
    {
        echo 'machine m; action say(int n); start A; state A {'
        seq -f 'after %g ticks say(0);' 4 60
        yes 'yield;say(1);' | head -n 1100
        echo '}'
    } > m.fsm
    printf 'tick 5\nsave slot\n' | t2gen run m.fsm > trace
    printf 'load slot\ntick 1100\n' > script
    exits 0 t2gen run m.fsm script
    before=$(echo "$out" | sed -n '/^> tick/,$p')
    exits 0 t2gen fmt m.fsm
    exits 0 t2gen run m.fsm script
    has "$out" 'kept A'
    is "$(echo "$out" | sed -n '/^> tick/,$p' | uniq -c)" "$(echo "$before" | uniq -c)"
}
