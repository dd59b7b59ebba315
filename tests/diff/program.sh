case_the_status_tells_whether_anything_is_lost() {
    safe_spec 1 > old.fsm
    safe_spec 2 > new.fsm
    exits 0 t2gen diff old.fsm new.fsm
    is "$out" 'old.fsm -> new.fsm: all is kept'
    sed 's/wait 2 ticks/yield/' old.fsm > new.fsm
    exits 1 t2gen diff old.fsm new.fsm
    is "$out" 'old.fsm -> new.fsm: 1 loss'
    has "$err" 'old.fsm:3:24: error: '
}

case_wrong_calls_and_refused_specs() {
    safe_spec > good.fsm
    growing_spec > growing.fsm
    echo 'machine' > broken.fsm
    exits 2 t2gen diff good.fsm
    has "$err" 'the new spec is not given'
    exits 2 t2gen diff good.fsm good.fsm good.fsm
    exits 2 t2gen diff --save-format 3 good.fsm good.fsm
    exits 2 t2gen diff missing.fsm good.fsm
    exits 2 t2gen diff good.fsm missing.fsm
    exits 1 t2gen diff broken.fsm good.fsm
    has "$err" 'broken.fsm:'
    exits 1 t2gen diff good.fsm growing.fsm
    is "$out" 'good.fsm -> growing.fsm: invalid'
    exits 1 t2gen diff --json good.fsm broken.fsm
    has "$out" '"verdict":"invalid","losses":null,"diagnostics":[{'
    cp good.fsm diff
    exits 0 t2gen diff -o out
    has "$(listing out)" diff_fsm.c
}

case_a_renamed_machine_in_json() {
    safe_spec > old.fsm
    sed 's/machine door/machine gate/' old.fsm > new.fsm
    exits 1 t2gen diff --json old.fsm new.fsm
    is "$err" ''
    has "$out" '{"old":"old.fsm","new":"new.fsm","verdict":"lost","losses":1,"diagnostics":[{"severity":"error","name":"lost-machine"'
    has "$out" '"file":"new.fsm","line":1,"column":13,'
    has "$out" '"replacement":" was door"'
    sed 's/machine door/machine gate was door/' old.fsm > new.fsm
    exits 0 t2gen diff --json old.fsm new.fsm
    is "$out" '{"old":"old.fsm","new":"new.fsm","verdict":"kept","losses":0,"diagnostics":[]}'
}

case_the_depth_that_it_names_keeps_a_save() {
    echo 'machine m; start A, B; state A { yield; } state B { yield; }' > old.fsm
    echo 'machine m; start A; state A { yield; goto B; } state B { yield; }' > new.fsm
    exits 1 t2gen diff old.fsm new.fsm
    has "$err" "write 'reserve depth 2;'"
    echo 'save slot' | t2gen run old.fsm
    has "$(echo 'load slot' | t2gen run new.fsm)" 'no room'
    echo 'reserve depth 2;' >> new.fsm
    exits 0 t2gen diff old.fsm new.fsm
    lacks "$(echo 'load slot' | t2gen run new.fsm)" 'no room'
}

case_advice_reaches_into_imports() {
    mkdir old new
    echo 'machine m; import "parts/walk.fsm"; start Walk;' > old/m.fsm
    sed s/Walk/Stroll/ old/m.fsm > new/m.fsm
    mkdir old/parts new/parts
    printf 'state Walk {\r\n    yield; // 散歩\r\n}\r\n' > old/parts/walk.fsm
    sed s/Walk/Stroll/ old/parts/walk.fsm > new/parts/walk.fsm
    exits 1 t2gen diff old/m.fsm new/m.fsm
    has "$err" "old/parts/walk.fsm:1:7: error: the state 'Walk' is dropped"
    has "$err" 'state Stroll was Walk {'
}

# Format 1 knows a timer with no label only by all that it does.
case_saves_of_format_1_lose_more() {
    echo 'machine m; action say(string); start A; state A { after 9 ticks say("a"); stay; }' > old.fsm
    sed 's/"a"/"b"/' old.fsm > new.fsm
    exits 0 t2gen diff old.fsm new.fsm
    exits 1 t2gen diff --save-format 1 old.fsm new.fsm
    has "$err" '[lost-timer]'
}

case_format_1_cannot_show_a_state_that_has_moved_into_a_push() {
    echo 'machine m; start S; state Say(int n) { wait n ticks; } state Boss { stay; }' > head
    { cat head; echo 'state S { push Say(1); push Say(2), Boss; }'; } > old.fsm
    { cat head; echo 'state S { push Say(1), Boss; push Say(2); }'; } > new.fsm
    exits 1 t2gen diff --save-format 1 old.fsm new.fsm
    has "$err" "old.fsm:2:11: error: 'S' begins again"
}

case_format_1_cannot_show_an_edited_end_of_a_loop() {
    echo 'machine m; int last = 5; start S; state S { for (i in 0..last) here: yield; }' > old.fsm
    sed 's/\.\.last/& - 3/' old.fsm > new.fsm
    exits 1 t2gen diff --save-format 1 old.fsm new.fsm
    has "$err" 'goes on to the old end'
}

long_script() {
    echo 'machine m; action say(string); event ok; start A; state A {'
    seq 1500 | sed "s/.*/say(\"line &\"); $1/"
    echo '}'
}

case_a_long_script() {
    long_script 'await ok;' > old.fsm
    sed '/"line 700"/d' old.fsm > new.fsm
    exits 1 t2gen diff old.fsm new.fsm
    has "$err" 'old.fsm:701:18: error'
    lacks "$err" 'old.fsm:690:'
}

case_every_loss_is_listed() {
    long_script 'await ok;' | sed '152,1501d' > old.fsm
    sed 's/await ok/yield/' old.fsm > new.fsm
    exits 1 t2gen diff old.fsm new.fsm
    is "$(echo "$err" | grep -c 'lost-place')" 150
    lacks "$err" too-many-messages
}
