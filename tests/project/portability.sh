#!/bin/sh
# portability.sh BUILD: compiles the C of the examples and the reference runs, with and without --save,
# under each compiler with warnings as errors. Prints blink's size on a Cortex-M0.
set -eu
t2gen=$1/t2gen
folder=$1/nested/portability
strict='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Werror'
# With no system headers but the compiler's own, as on a board without a C library.
arm="arm-none-eabi-gcc -std=c99 -mcpu=cortex-m0 -mthumb -ffreestanding -nostdinc
     -isystem $(arm-none-eabi-gcc -print-file-name=include) -Os"
# clang as MSVC: it does not define __GNUC__, and has that compiler's types and layouts.
msvc='clang --target=x86_64-pc-windows-msvc -ffreestanding -std=c11 -O2'
includes=$(printf -- '-I%s ' examples/*/ "$1/examples/generated")

rm -rf "$folder"
count=0
for spec in $(find specs tests/behaviour/conformance/run -name '*.fsm' ! -path '*/mistakes/*' | sort); do
    "$t2gen" check "$spec" > /dev/null 2>&1 || continue
    for option in --no-line --save; do
        count=$((count + 1))
        out=$folder/$count
        "$t2gen" "$spec" -o "$out" $option 2> /dev/null
        for compiler in 'gcc -std=c99 -O2' 'clang -std=c99 -O2' 'g++ -x c++ -std=c++11 -O2' \
            'clang++ -x c++ -std=c++20 -O2' 'x86_64-w64-mingw32-gcc -std=c99 -O2' "$arm" "$msvc"; do
            $compiler $strict -I"$out" -I"${spec%/*}" $includes -c -o "$out/machine.o" "$out"/*_fsm.c || {
                echo "failed: $spec $option under ${compiler%% *}"
                exit 1
            }
        done
    done
done
[ "$count" -gt 0 ]
echo "$((count / 2)) specs compile under all 7 compilers"

"$t2gen" specs/blink.fsm -o "$folder"
$arm -c -o "$folder/blink.o" "$folder/blink_fsm.c"
arm-none-eabi-size "$folder/blink.o"
