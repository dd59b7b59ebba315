#!/bin/sh
# total.sh BUILD NAME...: adds up what run.sh left, and fails unless every program ran and passed.
results=$1/results
shift
all_passed=0
all_failed=0
for name in "$@"; do
    if [ -s "$results/$name" ]; then
        read -r passed failed < "$results/$name"
        [ "$failed" -eq 0 ] || echo "failed: $name (see $results/$name.log)"
    else
        passed=0 failed=1
        echo "failed: $name did not run"
    fi
    all_passed=$((all_passed + passed))
    all_failed=$((all_failed + failed))
done
echo "$all_passed passed, $all_failed failed"
[ "$all_failed" -eq 0 ] && [ "$all_passed" -gt 0 ]
