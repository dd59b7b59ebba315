# Helpers for the scripts of shell_cases.h. $TOP is the checkout and $BUILT its build folder.

PLAIN_PATH=$PATH
PATH=$BUILT/sanitized:$PATH
export LC_ALL=C
unset NO_COLOR

fail() {
    echo "failed: $*"
    exit 1
}

# exits STATUS COMMAND...: runs it, and keeps what it printed in $out and $err.
exits() {
    wanted=$1
    shift
    last=$*
    status=0
    err_file=$(mktemp)
    out=$("$@" 2> "$err_file") || status=$?
    err=$(cat "$err_file")
    rm -f "$err_file"
    [ "$status" -eq "$wanted" ] || fail "$last: status $status, not $wanted
$out
$err"
}

is() {
    [ "$1" = "$2" ] || fail "after ${last:-the start}:
     got: $1
expected: $2"
}

# An empty part is in every text, so it comes from a command that went wrong.
has() {
    [ -n "$2" ] || fail "after ${last:-the start}: there is nothing to look for"
    case $1 in
    *"$2"*) ;;
    *) fail "after ${last:-the start}: '$2' is not in:
$1" ;;
    esac
}

# An empty text lacks everything, so it comes from a missing file or the wrong stream. Use `is`.
lacks() {
    [ -n "$1" ] || fail "after ${last:-the start}: there is no text in which to look for '$2'"
    case $1 in
    *"$2"*) fail "after ${last:-the start}: '$2' is in:
$1" ;;
    esac
}

# matches_file FILE TEXT: TEXT is that file. UPDATE_EXPECTED=1 rewrites the file instead.
matches_file() {
    [ "${UPDATE_EXPECTED:-}" != 1 ] || printf '%s\n' "$2" > "$1"
    printf '%s\n' "$2" | diff "$1" - || fail "after ${last:-the start}: $1 differs"
}

# The name, inode, time and checksum of each file in a folder.
snapshot() {
    find "$1" ! -type d -printf '%p %i %T@ ' -exec cksum {} \; | sort
}

# The names in a folder, on one line.
listing() {
    ls -A "$1" | paste -s -d ' '
}

# A spec of depth 2 whose C depends on the number $1.
safe_spec() {
    echo "machine door; action creak(int volume); start Shut;
state Shut { loop { push Open; } }
state Open { creak(${1:-1}); wait 2 ticks; }"
}

growing_spec() {
    echo "machine menu; event open; start Menu;
state Menu { on open push Menu; stay; }"
}
