#!/bin/sh
# mutants.sh LIST FOLDER [WORDS]: copies the checkout to FOLDER, and there plants each bug of LIST
# in turn, or those with WORDS in their title. A catcher is a goal for make that fails with the bug
# and passes without it. The one that LIST names is tried first, and then the others.
set -eu
. "${0%/*}/bugs.sh"
list=$1 folder=$2 words=${3:-}

unfit=$(misfits "$list")
if [ -n "$unfit" ]; then
    echo "$unfit"
    exit 1
fi

rm -rf "$folder"
mkdir -p "$folder"
cp -R Makefile README.md docs examples gen runtime specs tests "$folder"
cd "$folder"
unset MAKEFLAGS MFLAGS MAKELEVEL UPDATE_EXPECTED

# Without sanitizers a test is quicker, and must see the bug by what it asserts.
makes() {
    make -j"$(getconf _NPROCESSORS_ONLN)" BUILD=build SANITIZE=-O1 COUNT=2000 SOAK_OPTIONS='-f 1 -u' \
        "$1" > make.log 2>&1 < /dev/null
}

give_up() {
    tail -n 20 make.log
    echo "$1"
    exit 1
}

# The tests of the file's own folder, the rules of the language, and the soak.
other_catchers() {
    area=${file#gen/}
    for test in "tests/${area%%/*}"/*_test.c tests/behaviour/*_test.c; do
        test=${test#tests/}
        [ ! -f "tests/$test" ] || echo "test-${test%_test.c}"
    done
    echo soak-check soak-c soak-saves
}

# Sets `found` to the first goal that fails, or to nothing.
find_catcher() {
    for found in $catcher $(other_catchers | grep -vx -- "$catcher"); do
        makes "$found" || return 0
    done
    found=
}

count=0 missed=0 trusted=
titles "$list" | grep -F -- "$words" > titles || true
while IFS= read -r title; do
    read_bug "$list" "$title"
    with_bug > planted
    cp "$file" original
    cp planted "$file"
    makes build/sanitized/t2gen || give_up "'$title' does not compile"
    find_catcher
    cp original "$file"
    count=$((count + 1))
    case " $trusted " in
    *" $found "*) ;;
    *)
        [ -z "$found" ] || makes "$found" || give_up "$found fails without a bug"
        trusted="$trusted $found"
        ;;
    esac
    if [ -z "$found" ]; then
        missed=$((missed + 1))
        echo "  MISSED   $title"
    elif [ "$found" = "$catcher" ]; then
        echo "  caught   $title: by $found"
    else
        echo "  caught   $title: by $found, which $list should name"
    fi
done < titles
echo "$((count - missed)) of $count planted bugs are caught"
[ "$count" -gt 0 ] && [ "$missed" -eq 0 ]
