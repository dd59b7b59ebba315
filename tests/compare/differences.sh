# The comparison with a release sees each kind of difference. Here t2gen is its own release, a stub
# stands for the soak, and the other side is t2gen with one thing spoilt.

# compares STATUS SPOILER: SPOILER is a command that runs after t2gen, whose output is in `printed`.
compares() {
    mkdir -p release/soak
    ln -sf "$BUILT/t2gen" release/t2gen
    safe_spec > door.fsm
    echo 'machine later; not yet a spec' > later.fsm
    printf '#!/bin/sh\ncase $* in *spec) cat "%s" ;; *) yes tick | head -n 30 ;; esac\n' "$PWD/door.fsm" \
        > release/soak/soak
    printf '#!/bin/sh\n"%s" "$@" > printed; status=$?\n%s\ncat printed; exit $status\n' "$BUILT/t2gen" "$2" \
        > spoilt
    chmod +x release/soak/soak spoilt
    export SAME_C
    exits "$1" sh "$TOP/tests/compare/compare.sh" "$PWD/release" "$PWD/spoilt" "$PWD/work" 7 1 door.fsm later.fsm
}

SAME_C=1

case_the_same_program_passes() {
    compares 0 :
    is "$out" '2 specs; 1 more are skipped, since the release finds them invalid
compared: 2 traces, 6 saves, 2 runs with loads, 4 sets of C files
0 differences, 0 sharper verdicts'
}

case_another_verdict_fails() {
    SAME_C=
    compares 1 "sed -i 's/\"safe\"/\"guarded\"/' printed"
    has "$out" 'differs 7: safe, depth 2 has become guarded, depth 2'
    compares 1 "sed -i 's/\"depth\":2/\"depth\":3/' printed"
    has "$out" 'differs door.fsm: safe, depth 2 has become safe, depth 3'
}

case_a_sharper_verdict_fails_only_if_the_c_must_be_the_same() {
    compares 1 "sed -i 's/\"depth\":2/\"depth\":1/' printed"
    SAME_C=
    compares 0 "sed -i 's/\"depth\":2/\"depth\":1/' printed"
    has "$out" '0 differences, 2 sharper verdicts'
}

case_another_trace_fails() {
    compares 1 "sed -i 's/creak(1)/creak(2)/' printed"
    has "$out" "differs 7: the trace 'saving'"
    compares 1 'case $* in *load.script) status=1 ;; esac'
    has "$out" "differs 7: the trace 'loading'"
}

case_another_save_fails() {
    compares 1 '[ ! -f 2.save ] || printf x >> 2.save'
    has "$out" 'differs 7: what 2.save holds'
}

case_other_c_fails() {
    compares 1 'case $* in *--save) echo >> c/saved/t2save.h ;; esac'
    has "$out" 'differs door.fsm: the C'
}
