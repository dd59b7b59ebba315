# The code and data that saves add to a program, for ten machines like blink at -Os.

for n in 0 1 2 3 4 5 6 7 8 9; do
    sed "s/machine blink/machine m$n/" "${0%/*}/../../specs/blink.fsm" > "m$n.fsm"
    t2gen "m$n.fsm" -o plain
    t2gen "m$n.fsm" -o saving --save
done
printf '#define T2_SAVE_IMPLEMENTATION\n#include "t2save.h"\n' > loader.c

# bytes FLAG... FILE...: what `size` counts in their objects, unwind tables included.
bytes() {
    rm -f ./*.o
    gcc -Os -c "$@"
    size --totals ./*.o | awk 'END { print $4 }'
}

plain=$(($(bytes plain/*.c) / 10))
own=$(($(bytes saving/*.c) / 10))
shared=$(($(bytes -DT2_SAVE_SHARED saving/*.c) / 10))
printf '| blink, gcc `-Os` | bytes a machine | more than without saves | bytes once |\n'
printf '| --- | ---: | ---: | ---: |\n'
printf '| without `--save` | %d | | |\n' $plain
printf '| with a loader of its own | %d | %d | |\n' $own $((own - plain))
printf '| with `T2_SAVE_SHARED` | %d | %d | %d |\n\n' $shared $((shared - plain)) \
    "$(bytes -DT2_SAVE_SHARED -Isaving loader.c)"
