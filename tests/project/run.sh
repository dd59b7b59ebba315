#!/bin/sh
# run.sh BUILD NAME PROGRAM: runs one Check program, prints its outcome in one piece, and leaves
# "PASSED FAILED" in BUILD/results/NAME. Its scratch folder is kept only if it fails.
result=$1/results/$2
export TEST_SCRATCH="$1/scratch/$2"
rm -rf "$result" "$TEST_SCRATCH"
mkdir -p "${result%/*}" "$TEST_SCRATCH" || exit

TMPDIR=$(mktemp -d) || exit
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT
trap 'exit 130' INT TERM

# A make that a test starts is no part of the one that started the test.
unset MAKEFLAGS MFLAGS MAKELEVEL BUILD
"$3" > "$result.log" 2>&1
status=$?

counts=$(sed -n 's/^[0-9]*%: Checks: \([0-9]*\), Failures: \([0-9]*\), Errors: \([0-9]*\)$/\1 \2+\3/p' \
    "$result.log" | tail -n 1)
counts=${counts:-0 0}
failed=$((${counts#* }))
passed=$((${counts% *} - failed))
if [ "$status" -ne 0 ] && [ "$failed" -eq 0 ]; then
    failed=1
fi
echo "$passed $failed" > "$result"

if [ "$failed" -ne 0 ]; then
    cat "$result.log"
    printf '  %-8s %s: %d of %d\n' FAILED "$2" "$failed" $((passed + failed))
    exit 1
fi
rm -rf "$TEST_SCRATCH"
# Processor time, which the other programs that run meanwhile do not change.
times > "$TMPDIR/times"
seconds=$(awk -F '[ms ]+' 'NR == 2 { printf "%.0f", 60 * ($1 + $3) + $2 + $4 }' "$TMPDIR/times")
printf '  %-8s %s: %d in %d s\n' passed "$2" "$passed" "$seconds"
