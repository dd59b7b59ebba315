#!/bin/sh
# build.sh SPECS FOLDER LIBRARY: generates the adventure's machines from the folder SPECS into
# FOLDER, and compiles the whole game to LIBRARY. Runs from the top of the checkout.
set -e
for machine in guard adventure; do
    "${T2GEN:-t2gen}" --save "$1/$machine.fsm" -o "$2"
done
# -Bsymbolic: the host defines game_tick and its kin too, and the library must call its own.
${CC:-cc} -std=c11 -g -shared -fPIC -Wl,-Bsymbolic -Wl,--no-undefined -o "$3" \
    -I"$2" -Iexamples/common -Iexamples/adventure "$2/guard_fsm.c" "$2/adventure_fsm.c" \
    examples/adventure/*.c examples/adventure/live/library.c \
    examples/common/canvas.c examples/common/font.c examples/common/panel.c -lm
