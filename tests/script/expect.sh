# Expectations, and `t2gen test`.

shop() {
    cat > shop.fsm <<'END'
machine shop;
context Shop;
enum Side { Left, Right }
field float speed.x;
action log(string text);
action move(float by, Side side);
query bool lucky();
event coin, hit, talk, cheat, idle;
int gold = 0;
start Main;
trait Deaf { on idle { } }
state Main {
    int visits = 0;
    on coin { gold++; visits++; speed.x = 1.0 / 3; move(speed.x, Side.Right); }
    on hit push Stun, Scene;
    on talk push Scene;
    on cheat { bool is_lucky = lucky(); assert(gold < 0 || is_lucky); }
    log("open # {\"店\"}\n");
    stay;
}
state Stun with Deaf { log("interrupted"); wait 2 ticks; log("fine"); yield; }
state Scene with Deaf { together { push Walk; wait 9 ticks; } }
state Walk { stay; }
END
}

# tests STATUS LINE...
tests() {
    status=$1
    shift
    printf '%s\n' "$@" > a.script
    exits "$status" t2gen test shop.fsm a.script
}

# finds TEXT LINE...: the last line fails with that text, and holds once it is turned round.
finds() {
    text=$1
    shift
    tests 1 "$@"
    has "$err" "a.script:$#:1: error: expected "
    has "$err" ", but $text [expectation]"
    has "$out" 'a.script: failed'
    sed -i '$s/^expect not\? /expect  /; $s/^expect \([^ ]\)/expect not \1/' a.script
    exits 0 t2gen test shop.fsm a.script
    has "$out" 'a.script: passed'
}

case_the_stack() {
    shop
    finds 'the stack is Main' 'expect top Stun'
    finds 'the stack is Main (Scene) Stun' 'send hit' 'expect in Main' 'expect top Main'
    finds 'the stack is Main (Scene) Stun' 'send hit' 'expect top Stun' 'expect in Scene'
    finds 'the stack is Main Scene {Walk | .}' 'send talk' 'expect top Scene' 'expect top Walk'
    finds 'the stack is Main Scene {Walk | .}' 'send talk' 'expect not in Walk'
    finds 'the stack is empty [done]' stop 'expect top Main'
}

case_the_status() {
    shop
    finds 'the status is ok' 'expect status ignored'
    finds 'the status is ignored' 'send idle' 'expect status ok'
    finds 'the status is done' stop 'expect not status done'
}

case_the_actions_of_the_last_call() {
    shop
    finds 'the call ran log("open # {\"店\"}\n")' 'expect no log("open # {\"店\"}\x0a")'
    finds 'the call ran no action' tick 'expect log'
    finds 'the call ran log("interrupted")' 'send hit' 'expect log("interupted")'
    finds 'the call ran log("fine")' 'send hit' 'tick 3' 'set speed.x = 1' 'expect no log'
    finds 'the call ran move(0.333333, Side.Right)' 'send coin' 'expect log(_)'
    finds 'the call ran move(0.333333, Side.Right)' 'send coin' \
        'expect move(0.333333, Side.Right)' 'expect move(_, Side.Left)'
    finds 'the call did not ask that' 'send coin' 'expect lucky()'
}

case_values() {
    shop
    finds 'gold is 2' 'repeat 2 { send coin }' 'expect gold = 3'
    finds 'speed.x is 0.333333' 'send coin' 'expect speed.x = 0.33333'
    tests 0 'expect speed.x = -0' 'set speed.x = nan' 'expect speed.x = nan'
}

case_its_words_are_still_names() {
    echo 'machine m; action status(); action no(); int top = 1; int not = 2; start in;
          state in { status(); top += not; stay; }' > shop.fsm
    tests 0 'expect status' 'expect no no' 'expect top = 3' 'expect not not = 1' 'expect in in'
    finds 'the call ran status()' 'expect no'
}

case_a_faulty_expectation_is_one_error() {
    shop
    while IFS='|' read -r line text; do
        tests 2 "$line"
        has "$err" "$text"
        is "$(echo "$err" | grep -c error:)" 1
        has "$out" 'a.script: invalid'
    done <<'END'
expect|expected something to expect before the end
expect Stun|write 'top STATE'
expect top|expected the name of the state
expect top Stum|did you mean 'Stun'?
expect status queued|expected 'ok', 'ignored', 'done'
expect lgo("a")|did you mean 'log'?
expect log(3)|expected a string in double quotes
expect log("a|no closing quote
expect log("a\|[bad-escape]
expect log("\x00")|[bad-escape]
expect log("a", "b")|'log' takes 1 argument
expect move(1)|'move' takes 2 arguments
expect gold == 3|expected '=', not '=='
expect gold = true|expected a whole number
expect glod = 3|did you mean 'gold'?
expect visits = 1|'visits' is a state's own
END
}

case_each_failing_line_is_reported_once() {
    shop
    tests 1 'repeat 5 {' 'send coin' 'expect gold = 1' '}' 'expect gold = 4'
    is "$(echo "$err" | grep -c error:)" 2
    has "$err" 'a.script:3:1: error: expected gold = 1, but gold is 2'
    has "$err" 'a.script:2:1: note: after this call'
    has "$err" "has 3 more turns"
}

case_run_judges_too_and_traces_to_the_end() {
    shop
    printf 'expect gold = 1\nsend hit\n' > a.script
    exits 1 t2gen run shop.fsm a.script
    has "$err" 'a.script:1:1: error: expected gold = 1'
    has "$out" '> send hit'
}

case_each_script_has_a_fresh_machine_and_all_count_for_the_list() {
    shop
    printf 'send coin\nexpect gold = 1\nset speed.x = 4\n' > a.script
    printf 'expect gold = 0\nexpect speed.x = 0\nsend hit\n' > b.script
    exits 0 t2gen test shop.fsm a.script b.script
    is "$out" 'a.script: passed
b.script: passed
states reached: 2 of 4; handlers: 2 of 5
shop.fsm:16: not reached: Main: on talk
shop.fsm:17: not reached: Main: on cheat
shop.fsm:11: not reached: Deaf: on idle
shop.fsm:22: not reached: state Scene
shop.fsm:23: not reached: state Walk'
    exits 2 t2gen test shop.fsm absent.script a.script
    has "$out" 'absent.script: invalid
a.script: passed'
    exits 2 t2gen test shop.fsm
    has "$err" 'no script is given'
}

case_a_false_assertion_fails_unless_it_is_expected() {
    shop
    tests 1 'send cheat' restart
    has "$err" 'shop.fsm:17:41: error: this assertion is false [assertion]'
    has "$err" 'a.script:1:1: note: in this call'
    tests 0 'send cheat' 'expect status assertion'
    tests 1 'send cheat' restart 'send cheat' 'expect status assertion'
    tests 0 'answer lucky = true' 'send cheat'
}

# mends FAULTY MENDED LINE: the first's witness, with the line added, tells the two apart.
mends() {
    echo "machine m; event go; start A; $1" > m.fsm
    exits 1 t2gen check --witness bug.script m.fsm
    echo "$3" >> bug.script
    exits 1 t2gen test m.fsm bug.script
    echo "machine m; event go; start A; $2" > m.fsm
    exits 0 t2gen test m.fsm bug.script
    echo 'expect status done' >> bug.script
    exits 1 t2gen test m.fsm bug.script
    has "$err" '[expectation]'
    rm bug.script
}

case_a_witness_becomes_a_test_by_one_line() {
    mends 'state A { await go; goto B; } state B { goto B; }' \
        'state A { await go; goto B; } state B { yield; goto B; }' 'expect top B'
    mends 'state A { await go; push A; }' 'state A { await go; goto A; }' 'expect top A'
    mends 'state A { await go; push A; }' \
        'int n; state A { await go; if (n >= 0) n++; goto A; }' 'expect top A'
    mends 'int n = 1; state A { on go { n--; assert(n >= 0); } stay; }' \
        'int n = 1; state A { on go { n = max(n - 1, 0); assert(n >= 0); } stay; }' 'expect status ok'
    door='event use; bool key = true; goal B; state B { stay; } state A'
    mends "$door { on go key = false; await use when (key); goto B; }" \
        "$door { on go { } await use when (key); goto B; }" 'expect key = true'
}

case_too_many_actions_to_search() {
    echo 'machine m; action a(); action b(); start A; state A { repeat (1000000) a(); b(); }' > shop.fsm
    tests 0 'expect a'
    tests 2 'expect no b'
    has "$err" '[too-many]'
}

case_a_spec_may_be_named_test() {
    exits 2 t2gen test
    has "$err" 'no spec is given'
    echo 'machine m; start A; state A { stay; }' > test
    exits 0 t2gen test -o out --save
    has "$(listing out)" test_fsm.c
    echo 'expect top A' > a.script
    exits 0 t2gen test test a.script
}

case_the_newest_copy_may_stand_above_a_branch() {
    echo 'machine m; action tell(int who); query bool asks(); event one, two; start Main;
state Ask(int who) { on draw when (asks()) tell(who); stay; }
state Main { on one push Ask(1); on two push Pair(4); push Pair(2); }
state Pair(int n) { together { push Ask(n); push Ask(n + 1); } }' > shop.fsm
    tests 0 'answer asks at 2 newest = true' draw 'expect tell(2)' 'expect tell(3)' \
        'send one' draw 'expect tell(1)' 'expect no tell(2)' 'expect no tell(3)' \
        'send two' draw 'expect tell(4)' 'expect tell(5)' 'expect no tell(1)'
}

case_a_load_is_a_call_and_has_the_reserved_room() {
    echo 'machine m; event go; start A; state A { await go; push B; } state B { stay; }' > shop.fsm
    tests 0 'send go' 'save deep.save'
    tests 0 'load deep.save' 'expect status ok' 'expect top B'
    has "$out" 'states reached: 2 of 2'
    sed -i 's/start A/action more(); start B/; s/B { stay/B { on exit more(); stay/' shop.fsm
    tests 0 'load deep.save' 'expect status migrated' 'expect top A'
    echo 'reserve depth 2;' >> shop.fsm
    tests 0 'load deep.save' 'expect status migrated' 'expect top B'
}
