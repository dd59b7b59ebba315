#!/bin/sh
# replay.sh PROCESSOR FOLDER: builds each case that `record` has written there, runs it on an
# emulator, and counts the outcomes. Any that is left out is named, with its reason.
set -eu
processor=$1
here=$(dirname "$0")
strict='-std=c99 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'

case $processor in
powerpc) compiler='powerpc-linux-gnu-gcc -O2 -static' emulator=qemu-ppc libraries= ;;
m68k)
    # With -mshort, the optimiser of gcc 12 crashes.
    compiler="m68k-linux-gnu-gcc -O0 -m68040 -mshort -ffreestanding -I$here/target/m68k"
    emulator='qemu-m68k -cpu m68040' libraries='-nostdlib -static -e main -lgcc'
    ;;
avr) compiler='avr-gcc -Os -mmcu=atmega1284p' emulator='simavr -m atmega1284p -f 16000000' libraries=-lm ;;
esac

is_known_to_need_precision() {
    grep -qxF -f "$case/title" "$here/need_a_wide_double"
}

# Prints the outcome of $case, and leaves the details in $log.
outcome() {
    program=$case/$processor.elf
    if ! $compiler $strict -DSYSTEM_HEADER="\"$processor.h\"" -I"$case" -o "$program" \
        "$here/target/replay.c" $libraries > "$log" 2>&1; then
        if [ "$processor" = avr ] && grep -q needs_a_double_of_64_bits "$log"; then
            echo 'left out: saves need a 64-bit double'
        elif [ "$processor" = avr ] && grep -q 'recording.h.*size of .* is too large' "$log"; then
            echo 'left out: the tape is longer than an array can be'
        else
            echo 'FAILED: it does not compile'
        fi
        return
    fi
    # Of 16 KB, 4 are for the C stack.
    if [ "$processor" = avr ] && avr-size "$program" | awk 'NR == 2 { exit $2 + $3 <= 12288 }'; then
        echo 'left out: it needs more RAM'
        return
    fi
    timeout 120 $emulator "$program" > "$log" 2>&1 || true
    step=$(sed -n 's/.*differs at \([0-9a-f]*\).*/\1/p' "$log")
    if [ -n "$step" ]; then
        grep -B 8 "^$step " "$case/steps" >> "$log"
        if [ "$processor" = avr ] && is_known_to_need_precision; then
            echo 'left out: it counts seconds more finely than a 32-bit double can'
        else
            echo 'FAILED: it differs from the simulator'
        fi
    elif grep -q same "$log"; then
        echo 'as the simulator'
    else
        echo 'FAILED: it crashed or hung'
    fi
}

if [ $# -eq 3 ]; then
    case=$3 log=$3/$processor.log
    outcome > "$case/$processor.outcome"
    exit
fi

rm -f "$2"/*/"$processor.outcome"
printf '%s\n' "$2"/*/ | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" sh "$0" "$processor" "$2"
for case in "$2"/*/; do
    outcome=$(cat "$case$processor.outcome")
    [ "$outcome" = 'as the simulator' ] || echo "$processor: $(cat "${case}title"): $outcome"
    case $outcome in FAILED*) head -n 20 "$case$processor.log" ;; esac
done
cat "$2"/*/"$processor.outcome" | sort | uniq -c | sed "s/^ */$processor: /"
! grep -q FAILED "$2"/*/"$processor.outcome"
