# The manual against the messages that the other tests expect.

case_every_error_is_named_in_the_manual() {
    cd "$TOP/tests"
    names=$(sed -n 's/.*error: .* \[\([a-z-]*\)\]$/\1/p' sema/cases/*.messages syntax/cases/*.cases \
        script/sessions/*.expected script/run.sh | sort -u)
    for known in type-mismatch missing-unit unknown-command; do has "$names" $known; done
    for name in $names; do
        grep -qF "\`$name\`" ../docs/messages.md ../docs/limits.md ../docs/check.md ||
            fail "the manual does not name the error '$name'"
    done
}
