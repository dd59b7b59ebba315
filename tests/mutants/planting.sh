# `make mutants` itself, on a toy project; and that its real bugs still fit the code.

case_every_bug_can_be_planted() {
    . "$TOP/tests/mutants/bugs.sh"
    cd "$TOP"
    is "$(misfits tests/mutants/bugs.txt)" ''
    is "$(titles tests/mutants/bugs.txt | sort | uniq -d)" ''
    has "$(titles tests/mutants/bugs.txt)" 'limits: '
}

# plants STATUS OLD NEW CATCHER: in a project whose only test looks at the first line of its source.
plants() {
    mkdir -p docs examples gen/sum runtime specs tests/sum
    touch README.md tests/sum/first_test.c
    printf '1 + [1] & 1\n2 + 2\n' > gen/sum/sum.c
    printf '%s\n\t%s\n' 'build/sanitized/t2gen:' '! grep -q syntax gen/sum/sum.c' \
        'test-sum/first:' 'grep -qF "1 + [1]" gen/sum/sum.c' 'broken:' false \
        'idle soak-check soak-c soak-saves:' true > Makefile
    printf '## a slip\nfile: gen/sum/sum.c\nold: %s\nnew: %s\ncaught: %s\n' "$2" "$3" "$4" > tests/bugs.txt
    exits "$1" sh "$TOP/tests/mutants/mutants.sh" tests/bugs.txt copy
    is "$(head -n 1 gen/sum/sum.c)" '1 + [1] & 1'
}

case_a_bug_that_a_test_sees_is_caught() {
    plants 0 '+ [1] &' '- \1 &' test-sum/first
    is "$out" '  caught   a slip: by test-sum/first
1 of 1 planted bugs are caught'
    plants 0 '+ [1]' '- [1]' idle
    has "$out" 'by test-sum/first, which tests/bugs.txt should name'
}

case_a_bug_that_no_test_sees_fails_the_job() {
    plants 1 '2 + 2' '2 * 2' test-sum/first
    has "$out" 'MISSED   a slip'
}

case_a_failure_for_another_reason_is_no_catch() {
    plants 1 '+ [1]' 'syntax' test-sum/first
    has "$out" "'a slip' does not compile"
    plants 1 '2 + 2' '2 * 2' broken
    has "$out" 'broken fails without a bug'
}

case_the_old_text_must_occur_once() {
    for old in '3 + 3' + ''; do
        plants 1 "$old" - test-sum/first
        has "$out" "cannot plant 'a slip'"
    done
}
