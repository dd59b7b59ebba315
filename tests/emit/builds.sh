# Each NAME.c in builds/ includes the machine of NAME.fsm, and plays it.

STRICT='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'

# quietly COMMAND...: it succeeds and prints nothing.
quietly() {
    exits 0 "$@"
    is "$out$err" ''
}

# generates NAME [OPTION...]
generates() {
    cp "$TOP/tests/emit/builds/$1".* .
    spec=$1.fsm
    shift
    exits 0 t2gen "$spec" "$@"
}

# everywhere ARGUMENT...: builds without a warning as C and as C++, and runs ./game if that was made.
everywhere() {
    for compiler in 'gcc -std=c99' 'clang -std=c99' 'g++ -x c++ -std=c++11' 'clang++ -x c++ -std=c++20'; do
        quietly $compiler $STRICT "$@"
        [ ! -f game ] || quietly ./game
    done
}

# ---- Floats ----

# Keeps in $exact what the game prints when it is built with no special flag.
plays_floats_plainly() {
    generates floats --save
    quietly gcc -o game floats.c
    exits 0 ./game
    has "$out" '15 expectations'
    lacks "$out" fails
    exact=$out
}

# plays_floats_alike COMPILER...: linking is apart, as some flags would link code that drops subnormals.
plays_floats_alike() {
    quietly "$@" -c -o floats.o floats.c
    case $* in *-m32*) width=-m32 ;; *) width= ;; esac
    quietly gcc $width -o game floats.o
    exits 0 ./game
    last=$*
    is "$out" "$exact"
}

# Only x86 has an x87.
is_x86() {
    [ "$(uname -m)" = x86_64 ]
}

case_excess_precision_changes_no_float() {
    plays_floats_plainly
    is_x86 || return 0
    plays_floats_alike gcc -std=gnu99 -O1 $STRICT -m32 -mno-sse -mfpmath=387
}

long_case_nor_under_other_compilers_and_levels() {
    plays_floats_plainly
    is_x86 || return 0
    for compiler in 'gcc -std=c99' 'gcc -std=gnu99' 'g++ -x c++ -fno-exceptions' clang; do
        for level in -O0 -O2; do
            plays_floats_alike $compiler $level $STRICT -m32 -mno-sse -mfpmath=387
        done
    done
    plays_floats_alike gcc -std=c99 -O2 -mfpmath=387
    plays_floats_alike clang -O2 -m32 -msse -mno-sse2
}

case_gcc_is_refused_each_part_of_fast_math() {
    generates floats
    for flags in -freciprocal-math '-fassociative-math -fno-signed-zeros -fno-trapping-math' \
        -fno-signed-zeros -ffinite-math-only -funsafe-math-optimizations; do
        exits 1 gcc $flags -fsyntax-only floats_fsm.c
        has "$err" T2_ALLOW_FAST_MATH
        quietly gcc $flags -DT2_ALLOW_FAST_MATH -fsyntax-only floats_fsm.c
    done
}

long_case_flags_that_cannot_be_seen_change_no_float() {
    plays_floats_plainly
    plays_floats_alike gcc -O2 -fsingle-precision-constant
    plays_floats_alike clang -O2 -freciprocal-math
    is_x86 || return 0
    for flags in '-fassociative-math -fno-signed-zeros' -funsafe-math-optimizations \
        '-ffast-math -fno-finite-math-only'; do
        plays_floats_alike clang -O2 $flags
    done
}

# ---- Macros ----

# A machine with every feature, which is also too large and too deep for the usual forms.
large_spec() {
    cat "$TOP/tests/fuzz/whole.fsm"
    echo 'kept event news(int n); const int ROWS[] = {1, 2};
          int tries() { while (ready()) limit 3 { } return ROWS[roll(2)]; }
          state int Heard { await news(n) when (n > tries()); pop n; }
          state Hearing { int n = push Heard; move(n, 1, Side.Left); }'
    echo 'state Deep(int n) with Patient(1) { on talk when (n > 0) pass; on talk { }'
    for i in $(seq 45); do echo "if (n == $i) yield; else"; done
    echo "n = $(printf 'abs(%.0s' $(seq 55))n$(printf ')%.0s' $(seq 55));"
    for i in $(seq 256); do echo 'yield;'; done
    echo 'await hit(force); goto Deep(force); }'
}

# The words of the generated files, but for C's own and those that the manual keeps for t2gen.
unprefixed_names() {
    cat whole_fsm.h whole_fsm.c t2fsm.h t2save.h | sed 's/^#/HASH_/' |
        gcc -x c -fpreprocessed -E -P - 2> comments.log | sed 's/"[^"]*"//g' |
        grep -oE '\w+' | grep -E '^[A-Za-z]' | grep '[a-z]' | sort -u |
        grep -vE '^(HASH_.*|t2_.*|whole_.*|v[0-9]*_.*|[se]_.*|.*_t|defined|offsetof|grounded|speed|facing|hand|charge|held)$' |
        grep -vxE 'bool|break|case|char|const|continue|default|do|double|else|enum|extern|false|float' |
        grep -vxE 'for|goto|if|inline|int|long|return|short|signed|sizeof|static|struct|switch|true' |
        grep -vxE 'template|typedef|typename|decltype|union|unsigned|void|volatile|while'
}

# shrugs_off_macros SPEC: with a macro for each word, in the spec's header or before ours.
shrugs_off_macros() {
    sed 's/^machine whole;/& include "body.h";/' "$1" > whole.fsm
    exits 0 t2gen whole.fsm --save
    unprefixed_names > names
    for name in m ctx call level depth data kind; do has " $(paste -s -d ' ' names) " " $name "; done
    sed 's/.*/#define & ] 1 [/' names > macros.h
    { echo '#include "whole_fsm.c"'; sed 's/.*/#ifndef &\n#error & is lost\n#endif/' names; } > unit.c
    echo 'struct whole_body { float speed; int facing; bool grounded;
          struct { uint8_t charge; struct whole_item *held; } hand; };' > body.h
    everywhere -fsyntax-only -O1 -DWHOLE_FSM_TRACE -include macros.h unit.c
    quietly tcc -c -include macros.h unit.c
    cat macros.h >> body.h
    everywhere -fsyntax-only -O1 -DWHOLE_FSM_TRACE unit.c
}

case_no_macro_of_the_game_reaches_a_generated_name() {
    shrugs_off_macros "$TOP/tests/fuzz/whole.fsm"
}

long_case_nor_in_a_large_machine() {
    large_spec > large.fsm
    shrugs_off_macros large.fsm
}

case_nor_in_a_machine_with_branches() {
    sed 's/^machine scene;/machine whole;/; s/struct stage/struct whole_body/' \
        "$TOP/tests/emit/games/scene.fsm" > scene.fsm
    shrugs_off_macros scene.fsm
}

case_a_macro_that_the_spec_names_is_the_games() {
    generates named
    everywhere -o game named.c
}

case_an_answer_is_not_named_like_the_runtime() {
    echo 'machine m; query int add(); action say(int n); start S;
          state S { say(add() + add() + add() + add()); }' > m.fsm
    quietly t2gen m.fsm
    everywhere -fsyntax-only m_fsm.c
}

case_an_older_runtime_is_refused() {
    generates moods
    sed -i '/define T2FSM_REVISION/d' t2fsm.h
    exits 1 gcc -fsyntax-only moods_fsm.c
    has "$err" 'different versions of t2gen'
}

# ---- Members ----

case_a_member_may_be_an_enum_of_c() {
    generates moods
    everywhere -o game moods.c
}

# writes TYPE MEMBER: generates a machine that writes a field of TYPE to a member of the C type MEMBER.
writes() {
    echo "machine m; include \"m.h\"; context Body; field $1 x; start S; state S { x = 1; }" > m.fsm
    echo "typedef struct Body { $2 x; } Body;" > m.h
    quietly t2gen m.fsm
}

case_a_member_that_would_lose_a_value_is_refused() {
    for pair in 'float _Float16' 'float long' 'int unsigned' 'int float' 'int _Float16' 'int char*' \
        'int _Complex float'; do
        writes "${pair%% *}" "${pair#* }"
        for compiler in gcc 'g++ -x c++'; do
            quietly $compiler -fsyntax-only m.h
            exits 1 $compiler -fsyntax-only m_fsm.c
            has "$err" m.fsm:1:
        done
    done
}

case_a_member_that_holds_every_value_is_taken() {
    for pair in 'float long double' 'float volatile float' 'int double' 'int long long'; do
        writes "${pair%% *}" "${pair#* }"
        everywhere -fsyntax-only m_fsm.c
    done
    writes int '_Atomic int'
    quietly clang -std=c11 $STRICT -fsyntax-only m_fsm.c
    writes int 'struct { void operator=(int); operator int() const; int held; }'
    quietly g++ -x c++ $STRICT -fsyntax-only m_fsm.c
}
