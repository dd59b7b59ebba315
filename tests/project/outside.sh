# For cases that work outside the checkout, in folders with spaces, with no t2gen on the PATH.

PATH=$PLAIN_PATH

go_outside() {
    cd "$(mktemp -d "$TMPDIR/my work.XXXXXX")"
}

# make_built ARGUMENT...: make in the checkout, which takes the program as it is built.
make_built() {
    make -C "$TOP" BUILD="$BUILT" -o all "$@"
}
