GAME=$TOP/tests/script/game.fsm

# plays STATUS SCRIPT STATES [OPTION]: runs the script on a spec whose states begin on line 2.
plays() {
    printf '%s\n' "machine m; action work(); query bool more(); event go; signal failed; start A;" \
        "$3" > m.fsm
    printf "$2" > m.script
    exits "$1" ${PROGRAM:-t2gen} run -Wno-unused m.fsm m.script ${4:-}
}

# The optimised program, with a gigabyte of memory.
capped() {
    (ulimit -v 1048576 && exec "$BUILT/t2gen" "$@")
}

case_a_pipe_has_no_prompt() {
    out=$(echo 'tick 2' | t2gen run "$GAME")
    is "$out" "> init
= Main
> tick 2
= Main"
    echo 'tcik' > typo
    exits 2 t2gen run "$GAME" < typo
    has "$err" "<stdin>:1:1: error: there is no command 'tcik'"
}

case_a_script_with_no_call_runs_init() {
    : > empty.script
    exits 0 t2gen run "$GAME" empty.script
    is "$out" "> init
= Main"
}

case_a_script_as_people_save_it() {
    printf 'send hit(1)\nrepeat 2 {\ntick\n}\n' > clean.script
    printf '\357\273\277# 攻撃\r\n\tsend hit(1)\t# 痛い\r\n\r\nrepeat\t2 {\r\n\ttick \r\n}' > 'à la main.txt'
    exits 0 t2gen run "$GAME" clean.script
    clean=$out
    has "$clean" 'say("ow")'
    exits 0 t2gen run "$GAME" 'à la main.txt'
    is "$out" "$clean"
}

case_a_script_that_cannot_be_read() {
    printf '\377\376t\0i\0c\0k\0' > wide.script
    exits 2 t2gen run "$GAME" wide.script
    is "$err" "wide.script: error: the file is in UTF-16 or UTF-32; save it as UTF-8 [encoding]"
    printf 'tick # caf\351\n' > latin.script
    exits 2 t2gen run "$GAME" latin.script
    has "$err" "latin.script:1:11: error: the file is not UTF-8 text"
    exits 2 t2gen run "$GAME" .
    has "$err" "it is a folder"
    exits 2 t2gen run "$GAME" absent.script
    has "$err" "there is no such file"
    is "$out" ""
}

case_a_faulty_spec_is_not_run() {
    plays 1 'tick' 'state A { goto B; }'
    has "$err" "m.fsm:2:16: error:"
    is "$out" ""
}

case_a_fault_is_no_failure() {
    plays 0 '' 'state A { loop limit 1 { } }' -v
    has "$out" "  - the loop's 'limit' is reached at m.fsm:2
  - pop A at m.fsm:2
= [runaway]"
    plays 0 'forever { send go }' 'limit depth 3000; state A { on go push A; stay; }'
    is "$err" ""
}

case_an_endless_loop_is_named_with_its_call() {
    plays 1 'answer more = true\ntick 5' 'state A { wait 2 ticks; while (more()) work(); }'
    has "$err" "m.fsm:2:25: error: a call never returns: A loops [hang]"
    has "$err" "m.script:2:1: note: in tick 2 of these"
    is "$(echo "$out" | uniq -c | tail -n 3 | tr -s ' ')" " 1 > tick 5
 12 work()
 1 ..."
}

case_a_cycle_is_named_step_by_step() {
    plays 1 'send go' 'state A { on failed push B, C; await go; push B; }
state B { goto C; }
state C { throw failed; }'
    has "$err" "m.fsm:2:21: error: a call never returns: A pushes B and more, B goes to C, C throws 'failed' [hang]"
    has "$err" "m.fsm:3:11: note: then B goes to C"
    has "$err" "m.script:1:1: note: in this call"
}

case_a_long_cycle_is_cut_short() {
    plays 1 '' "state A { goto S1; } state S20 { goto A; }
$(seq 19 | awk '{ print "state S" $1 " { goto S" $1 + 1 "; }" }')"
    has "$err" "S6 goes to S7, S7 goes to S8, and so on [hang]"
    has "$err" "note: in the call to init"
}

case_an_endless_push() {
    plays 1 '' 'state A { push B; } state B { push A; }'
    has "$err" "error: a call pushes without end: A pushes B, B pushes A [hang]"
    has "$err" "note: the stack is A B A B A B A B A B A B ... ("
}

case_growth_over_many_calls() {
    plays 1 'forever { send go }' 'state A { on go push A; stay; }'
    has "$err" "m.fsm:2:17: error: the stack grows without end: A pushes A [growth]"
    has "$err" "m.script:1:1: note: after 1025 rounds of this"
    is "$(echo "$out" | tail -n 1)" "= A A A A"
}

case_a_hang_in_a_late_round() {
    plays 1 'forever { send go }' 'state A { repeat (500) await go; loop { } }'
    has "$err" "note: in this call, in round 500 of 'forever'"
}

case_forever_gives_up() {
    plays 0 'forever { tick }' 'state A { wait 1000000 ticks; }'
    has "$err" "m.script:1:1: note: stopped after 10003 rounds, which showed no hang and no growth"
}

case_limit_of_the_stack() {
    deep='state A { goto B(1); } state B(int n) { if (n < LAST) push B(n + 1); else stay; }'
    plays 0 '' "const int LAST = 65535; $deep"
    plays 1 '' "const int LAST = 65536; $deep"
    has "$err" "error: the stack would pass 65535 states: B pushes B [growth]"
    plays 1 'tick 70000' 'state A { yield; push A; }'
    has "$err" "error: the stack would pass 65535 states: A pushes A [growth]"
    has "$err" "in tick 65535 of these"
}

case_limit_of_values() {
    PROGRAM=capped
    wide="state A { goto B(1); } state B(int n) { $(seq 999 | sed 's/.*/int v& = n;/')
on exit { $(seq 999 | sed 's/.*/n += v&;/') } yield; if (n < LAST) push B(n + 1); stay; }"
    plays 0 'tick 16001' "const int LAST = 16000; $wide"
    PROGRAM=t2gen
    plays 1 'tick 16001' "const int LAST = 16001; $wide"
    has "$err" "error: the stack would hold more than 16000000 values: B pushes B [growth]"
}

case_limit_of_steps() {
    PROGRAM=capped
    plays 0 '' 'state A { repeat (4999000) { } }'
    PROGRAM=t2gen
    plays 1 '' 'state A { repeat (5000001) { } }'
    has "$err" "a call has not returned within the budget of 10000000 steps: A is still running [hang]"
}

case_limit_of_work() {
    PROGRAM=capped
    plays 0 'tick 9900000' 'state A { stay; }'
    plays 1 'tick 2000000000' 'state A { stay; }'
    has "$err" "m.script:1:1: error: the script has spent the simulator's budget of 40000000 units of work [too-long]"
    plays 0 'forever { tick 2000000000 }' 'state A { stay; }'
    has "$err" "[gave-up]"
    PROGRAM=t2gen
    plays 1 'repeat 2000000000 { during work stop }' 'state A { stay; }'
    has "$err" "[too-long]"
}

case_limit_of_commands() {
    yes 'set hp = 1' | head -n 1000000 > long.script
    exits 0 capped run "$GAME" long.script
    echo draw >> long.script
    exits 2 capped run "$GAME" long.script
    has "$err" "long.script:1000001:1: error: the script has more than the limit of 1000000 commands"
    { yes 'repeat 1 {' | head -n 400000; echo 'send look'; yes '}' | head -n 400000; } > deep.script
    exits 0 capped run "$GAME" deep.script
    has "$out" "show("
    yes tcik | head -n 1000000 > wrong.script
    exits 2 capped run "$GAME" wrong.script
    is "$(echo "$err" | grep -c ': error: there is no')" 100
}

case_limit_of_a_calls_trace() {
    PROGRAM=capped
    plays 0 '' 'state A { repeat (466000) work(); }'
    is "$(echo "$out" | grep -c work)" 466000
    plays 0 '' 'state A { repeat (467000) work(); }'
    is "$(echo "$out" | tail -n 2)" "  ...
= [done]"
}

case_a_second_spec_is_not_taken_for_a_script() {
    cp "$GAME" other.fsm
    exits 2 t2gen run "$GAME" other.fsm
    is "$err" "t2gen: error: 'other.fsm' is a spec, but 'run' takes one spec and then a script; to join two specs, 'import' one in the other"
    echo tick > script.fsm
    exits 0 t2gen run "$GAME" script.fsm
    has "$out" '> tick'
}

case_a_script_gives_only_what_the_game_owns() {
    states='context Body; field uint8_t mood.anger; int gold; int f() { return gold; } state A { }'
    plays 2 'set gold = 3' "$states"
    has "$err" "'gold' is a machine variable, and a script sets only what the game owns"
    plays 2 'answer f = 3' "$states"
    has "$err" "'f' is a function of the spec"
    plays 2 'change mood.anger = 1, 256' "$states"
    has "$err" "256 does not fit 'mood.anger', whose type 'uint8_t' goes from 0 to 255"
    plays 2 'set mood.angre = 1' "$states"
    has "$err" "did you mean 'mood.anger'?"
}
