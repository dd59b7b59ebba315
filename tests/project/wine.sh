#!/bin/sh
# wine.sh PROGRAM FOLDER [CASE]: runs the command-line tests on t2gen.exe, under Wine, in FOLDER.
# They are the cases of the quick tier, but for those that need what Windows lacks, and windows.sh.
set -eu
TOP=$PWD
PROGRAM_EXE=$(realpath "$1")
mkdir -p "$2"
BUILT=$(realpath "$2")
scripts='tests/cli/calls.sh tests/cli/output.sh tests/script/run.sh tests/save/program.sh
    tests/emit/diagram.sh tests/project/windows.sh'

why_left_out() {
    case $1 in
    json | names_that_no_include_can_hold_are_refused | *_any_characters_in_a_path)
        echo 'Windows has no such file names'
        ;;
    places_that_cannot_hold_a_file | a_link_is_written_through) echo 'it needs links of POSIX' ;;
    *_kill_*) echo 'it needs signals' ;;
    out_of_memory_is_an_error | a_failed_write_leaves_the_earlier_set) echo 'it needs ulimit' ;;
    colour_only_on_a_terminal) echo "Wine's console redraws the text" ;;
    esac
}

export PROGRAM_EXE WINEPREFIX="$BUILT/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
unset DISPLAY MAKEFLAGS MFLAGS MAKELEVEL
mkdir -p "$WINEPREFIX" "$BUILT/sanitized"
# Wine reads arguments and file names in the locale's encoding.
printf '#!/bin/sh\nLC_ALL=C.UTF-8 exec wine "%s" "$@"\n' "$PROGRAM_EXE" > "$BUILT/t2gen"
chmod +x "$BUILT/t2gen"
ln -sf ../t2gen "$BUILT/sanitized/t2gen"

# One server for all the cases, since each start takes seconds.
LC_ALL=C.UTF-8 wineserver --persistent
trap 'wineserver --kill; wineserver --wait' EXIT
trap 'exit 130' INT TERM
LC_ALL=C.UTF-8 wineboot > "$BUILT/boot.log" 2>&1

passed=0 failed=0 left_out=0
for script in $scripts; do
    for name in $(sed -n "s/^case_\(${3:-.*}\)() {.*/\1/p" "$script"); do
        reason=$(why_left_out "$name")
        if [ -n "$reason" ]; then
            echo "left out: $name: $reason"
            left_out=$((left_out + 1))
            continue
        fi
        folder=$BUILT/scratch/$name
        rm -rf "$folder" && mkdir -p "$folder"
        # Wine does not start under a cap on memory.
        if TOP=$TOP BUILT=$BUILT timeout 300 sh -euc \
            "ulimit() { :; }; . tests/support/shell_cases.sh; . $script; cd '$folder'; case_$name" \
            < /dev/null > "$folder.log" 2>&1; then
            passed=$((passed + 1))
        else
            echo "FAILED: $script: $name"
            tail -n 12 "$folder.log"
            failed=$((failed + 1))
        fi
    done
done
echo "wine: $passed passed, $failed failed, $left_out left out"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
