# Specs of any size in one dimension, for limits.sh and for measure_limits.sh.

# For each: its name, the largest size that is accepted, and the error past it.
DIMENSIONS='bytes 33554432 too-large
tokens 2500000 too-large
imports 1000 too-large
name 255 too-long
string 4095 too-long
parentheses 200 too-deep
operators 200 too-deep
nesting 100 too-deep
else_if 1000 too-many
parameters 100 too-many
sequence 1000 too-large
table 10000 too-many
calls 64 too-deep
state_variables 1000 too-large
machine_variables 10000 too-large
states 200000 too-large
state_operations 200000 too-large
machine_operations 5000000 too-large
queue 1024 bad-limit
depth 65535 bad-limit'

# each COUNT FORMAT: prints the format that often, with %d as 1, 2, 3...
each() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i + 1 }'
}

in_a_state() {
    printf 'state S1 {\n%s\nstay;\n}\n' "$1"
}

# A state that is called $1 and has $2 operations: its end is one, and so is each yield.
state_of_size() {
    echo "state $1 {"
    each $(($2 - 1)) 'yield;\n'
    echo '}'
}

# sized_spec DIMENSION SIZE: writes sized.fsm, which passes the check if it is within the limits.
sized_spec() {
    echo 'typedef struct Body { int x; } Body;' > body.h
    {
        echo 'machine m; include "body.h"; context Body; field int x;'
        echo 'action act(int n); query bool ask(); event poke; start S1;'
        "sized_$1" "$2"
    } > sized.fsm
    [ "$1" != bytes ] || truncate -s "$2" sized.fsm
}

sized_bytes() {
    in_a_state ''
    yes '// Comments fill the file, and a line of spaces is cut to make up the size.' |
        head -n $((($1 - 300) / 76))
    each 400 ' '
}

# The head of every spec has 32 tokens, the state 6 and each statement 100.
sized_tokens() {
    in_a_state "$(each $((($1 - 38) / 100)) "x = $(each 48 '(')x$(each 48 ')');\n")
$(each $((($1 - 38) % 100)) ';')"
}

# A chain, which is the deepest that so many imports can nest.
sized_imports() {
    awk -v count="$1" 'BEGIN { for (i = 1; i <= count; i++) {
        file = i ".fsm"
        printf (i < count ? "import \"%d.fsm\";" : "const int LAST = %d;"), i + 1 > file
        close(file) } }'
    echo 'import "1.fsm";'
    in_a_state 'act(LAST);'
}

sized_name() {
    name=$(each "$1" n)
    echo "state S1 { push $name; } state $name { stay; }"
}

sized_string() {
    echo 'action say(string text);'
    in_a_state "say(\"$(each "$1" s)\");"
}

sized_parentheses() { in_a_state "x = $(each "$1" '(') x $(each "$1" ')');"; }
sized_operators() { in_a_state "x = x $(each "$1" ' * x');"; }
sized_nesting() { in_a_state "$(each "$1" 'repeat (x)\n') yield;"; }
sized_else_if() { in_a_state "$(each "$1" 'if (ask()) act(%d); else\n') yield;"; }
sized_state_variables() { in_a_state "$(each "$1" 'int v%d = x;\n')"; }
sized_machine_variables() { each "$1" 'int v%d = %d;\n' && in_a_state ''; }
sized_state_operations() { state_of_size S1 "$1"; }
sized_queue() { echo "limit queue $1;" && in_a_state ''; }
sized_depth() { echo "limit depth $1;" && in_a_state 'on poke push S1;'; }

sized_parameters() {
    echo "state S1 { push T(0 $(each $(($1 - 1)) ', %d')); }"
    echo "state T(int p0 $(each $(($1 - 1)) ', int p%d')) { stay; }"
}

sized_sequence() {
    in_a_state "push T $(each $(($1 - 1)) ', T');"
    echo 'state T { yield; }'
}

sized_table() {
    echo "const int T[] = {$(each "$1" '%d,')};"
    in_a_state 'act(T[x]);'
}

sized_calls() {
    each $(($1 - 1)) 'void f%d() { f%d(); }\n'
    echo "void f$1() { act(x); }"
    in_a_state 'f1();'
}

# Each function calls the next one twice.
sized_doublings() {
    sized_calls "$1" | sed 's/{ \(f[0-9]*();\) }/{ \1 \1 }/'
}

sized_states() {
    each $(($1 - 1)) 'state S%d { await poke; goto S%d; }\n'
    echo "state S$1 { stay; }"
}

# A trait of 1,000 operations, the start, many states of 1,002, and one state for the rest.
sized_machine_operations() {
    echo "trait Busy { on tick { $(each 499 'act(%d);') } }"
    count=$((($1 - 1002) / 1002))
    each $count 'state T%d with Busy { stay; }\n'
    state_of_size S1 $(($1 - 1001 - count * 1002))
}

# dense_spec HEAD PIECE TAIL: a file of the largest size that is nearly all that piece.
dense_spec() {
    {
        printf 'machine m; int x; start S; %s' "$1"
        yes "$2" | tr -d '\n' | head -c $(((33554432 - 100) / ${#2} * ${#2}))
        echo "$3"
    } > sized.fsm
}

DENSE_SHAPES='statements blocks states members parentheses'
dense_statements() { dense_spec 'state S {' 'x++;' '}'; }
dense_blocks() { dense_spec 'state S {' '{}' '}'; }
dense_states() { dense_spec '' 'state S{}' ''; }
dense_members() { dense_spec 'enum E { a' ',a' '}'; }
dense_parentheses() { dense_spec 'state S { x =' '(' '}'; }
