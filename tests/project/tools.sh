# ---- The order of the phases ----

# includes FILE LINE: a gen folder in which that file holds that line.
includes() {
    rm -rf gen
    mkdir -p "gen/${1%/*}"
    printf '#include <stdio.h>\n%s\n' "$2" > "gen/$1"
}

order() {
    sh "$TOP/tests/project/include_order.sh" "$1"
}

case_includes_down_the_order_pass() {
    exits 0 order "$TOP/gen"
    includes check/values/a.c '#include "sim/sim.h"'
    exits 0 order gen
    includes sema/a.c '#include "syntax/ast.h"'
    exits 0 order gen
}

case_includes_against_the_order_fail() {
    includes sim/a.c '#include "check/check.h"'
    exits 1 order gen
    is "$err" 'gen/sim/a.c:2: error: sim comes before check, so it may not include check/check.h'
    for fault in 'check/values/a.h:"emit/c/emit.h"' 'syntax/a.re:<ir/ir.h>' 'ir/a.h:"syntax/ast.h"' \
        'cli/a.c:"syntax/ast.h"' 'emit/a.c:"sema/scope.h"' 'base/a.c:"../cli/options.h"' \
        'sim/a.c:<unistd.h>' 'new/a.c:"base/vec.h"'; do
        includes "${fault%%:*}" " #  include ${fault#*:}"
        exits 1 order gen
        has "$err" "gen/${fault%%:*}:"
    done
}

# ---- A small project on the real Makefile ----

program() {
    printf '#!/bin/sh\n%s\n' "$2" > "$1"
    chmod +x "$1"
}

small_project() {
    mkdir -p gen/base gen/cli tests/project bin
    cp "$TOP/Makefile" .
    cp "$TOP/gen/install.mk" gen
    cp "$TOP/gen/base/version.h" gen/base
    cp "$TOP/tests/tests.mk" tests
    cp "$TOP"/tests/project/deps.* tests/project
    echo 'int answer(void);' > gen/base/answer.h
    printf '#include "base/answer.h"\nint answer(void) { return 3; }\n' > gen/base/old.c
    printf '#include "base/answer.h"\nint main(void) { return answer(); }\n' > gen/cli/main.c
}

case_nothing_stale_is_linked() {
    small_project
    exits 0 make
    exits 0 make
    is "$out" ''
    mv gen/base/old.c gen/base/new.c
    exits 0 make
    exits 3 build/t2gen
    mv gen/base/new.c .
    exits 2 make
    has "$err" 'undefined reference'
    mv new.c gen/base
    exits 0 make
    rm gen/base/answer.h
    exits 2 make
    has "$err" 'answer.h'
}

# A system on which the user has that id and only re2c and cmake are missing. Nothing is installed.
pretend_debian() {
    small_project
    program bin/id "echo $1"
    program bin/dpkg-query 'for name; do :; done
case $name in re2c) exit 1 ;; cmake) echo config-files ;; *) echo installed ;; esac'
    program bin/apt-get 'sleep 0.1; echo "apt-get $*" >> calls'
    program bin/sudo 'echo sudo >> calls; exec "$@"'
    PATH=$PWD/bin:$PATH
}

case_deps_installs_what_is_missing_before_the_other_goals() {
    pretend_debian 0
    printf 'game:\n\techo game >> calls\n' > tests/project/game.mk
    exits 0 make -j4 deps game
    is "$(cat calls)" 'apt-get -qq update
apt-get -qq --no-install-recommends install re2c
game'
}

case_deps_uses_sudo_and_alone_is_for_the_tests() {
    pretend_debian 1000
    exits 0 make deps
    has "$(cat calls)" 'sudo
apt-get -qq --no-install-recommends install cmake re2c'
}

case_deps_does_nothing_when_all_is_there() {
    pretend_debian 0
    exits 0 sh tests/project/deps.sh gcc
    is "$out$err" ''
    [ ! -e calls ]
}

case_deps_fails_when_it_cannot_install() {
    pretend_debian 1000
    program bin/apt-get 'exit 100'
    exits 2 make deps all
    [ ! -e build ]
    rm bin/sudo
    exits 1 env PATH="$PWD/bin" /bin/sh tests/project/deps.sh gcc re2c
    is "$err" 'There is no sudo here. As root, run: apt-get install re2c'
}

case_deps_names_the_packages_elsewhere() {
    exits 0 env PATH="$PWD" /bin/sh "$TOP/tests/project/deps.sh" gcc re2c
    has "$out" ': gcc re2c'
}

# ---- Running tests ----

runs() {
    program suite "touch \"\$TEST_SCRATCH/file\"; $3"
    exits "$1" sh "$TOP/tests/project/run.sh" "$PWD" "$2" ./suite
}

case_the_total_counts_every_kind_of_failure() {
    runs 0 a/good 'echo "100%: Checks: 5, Failures: 0, Errors: 0"'
    runs 1 a/bad 'echo "50%: Checks: 6, Failures: 2, Errors: 1"; exit 1'
    runs 1 a/crashed 'exit 3'
    is "$(listing scratch/a)" 'bad crashed'
    exits 0 sh "$TOP/tests/project/total.sh" . a/good
    is "$out" '5 passed, 0 failed'
    exits 1 sh "$TOP/tests/project/total.sh" . a/good a/bad a/crashed a/unbuilt
    is "$(echo "$out" | tail -n 1)" '8 passed, 5 failed'
    exits 1 sh "$TOP/tests/project/total.sh" .
}
