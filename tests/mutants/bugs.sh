# Reads a list of bugs such as bugs.txt. To be sourced.

# titles LIST
titles() {
    sed -n 's/^## //p' "$1"
}

# read_bug LIST TITLE: sets `file`, `old`, `new` and `catcher`.
read_bug() {
    entry=$(TITLE="## $2" awk '/^## / { is_it = $0 == ENVIRON["TITLE"] } is_it' "$1")
    file=$(part_of_bug file) old=$(part_of_bug old) new=$(part_of_bug new) catcher=$(part_of_bug caught)
}

part_of_bug() {
    printf '%s\n' "$entry" | sed -n "s/^$1: *//p"
}

# with_bug: prints `file` with the bug in it. Fails unless `old` occurs exactly once.
with_bug() {
    [ -f "$file" ] && OLD=$old NEW=$new awk '
        BEGIN { old = ENVIRON["OLD"]; if (old == "") exit }
        {
            for (rest = $0; (at = index(rest, old)) > 0; rest = substr(rest, at + length(old))) {
                printf "%s%s", substr(rest, 1, at - 1), ENVIRON["NEW"]
                count++
            }
            print rest
        }
        END { exit count != 1 }' "$file"
}

# misfits LIST: prints each bug that cannot be planted in the current folder.
misfits() {
    titles "$1" | while IFS= read -r title; do
        read_bug "$1" "$title"
        if ! planted=$(with_bug) || [ "$planted" = "$(cat "$file")" ]; then
            printf "cannot plant '%s': %s must hold its old text once, and the new must differ\n" "$title" "$file"
        fi
    done
}
