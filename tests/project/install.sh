# All of this happens outside the checkout, in folders with spaces, and with no t2gen on the PATH.
# The cases run in order: the first two install, and the others build a game on what they left.

PATH=$PLAIN_PATH
FROM_TARBALL="$TMPDIR/from tarball"
FROM_CLONE="$TMPDIR/clone"
ALL_FILES='./bin/t2gen
./include/t2fsm.h
./share/cmake/t2gen/t2gen-config-version.cmake
./share/cmake/t2gen/t2gen-config.cmake
./share/man/man1/t2gen.1
./share/pkgconfig/t2gen.pc
./share/t2gen/t2gen.mk'

go_outside() {
    cd "$(mktemp -d "$TMPDIR/my work.XXXXXX")"
}

files_in() {
    (cd "$1" && find . -type f | sort)
}

case_the_tarball_installs_without_re2c() {
    exits 0 make -C "$TOP" dist BUILD="$PWD"
    tarball=$PWD/t2gen-0.1.0.tar.gz
    go_outside
    tar -xzf "$tarball"
    mkdir bin
    ln -s /bin/false bin/re2c
    cd t2gen-0.1.0
    exits 0 env PATH="$PWD/../bin:$PATH" make install CFLAGS=-O0 PREFIX="$FROM_TARBALL"
    is "$err" ''
    lacks "$out" re2c
    is "$(files_in "$FROM_TARBALL")" "$ALL_FILES"
    exits 0 "$FROM_TARBALL/bin/t2gen" --version
    lacks "$(cat "$FROM_TARBALL"/share/*/*/* "$FROM_TARBALL/share/pkgconfig/t2gen.pc")" '@VERSION'

    stage="$PWD/my stage"
    exits 0 sh -c 'umask 077; make install DESTDIR="$0" PREFIX=/usr' "$stage"
    is "$(files_in "$stage/usr")" "$ALL_FILES"
    is "$(find "$stage" ! -perm -004)" ''
    is "$(head -n 1 "$stage/usr/share/pkgconfig/t2gen.pc")" prefix=/usr
    touch "$stage/usr/bin/other"
    exits 0 make uninstall DESTDIR="$stage" PREFIX=/usr
    is "$(files_in "$stage")" ./usr/bin/other
    is "$(find "$stage" -name t2gen)" ''
}

# The repository is made from the working tree, so that this tests what is about to be committed.
case_a_clone_installs() {
    go_outside
    git init -q --bare origin.git
    git -C "$TOP" --git-dir="$PWD/origin.git" --work-tree=. add -A
    git --git-dir=origin.git --work-tree="$TOP" -c user.name=test -c user.email=test@example.com \
        -c commit.gpgsign=false commit -qm Test
    git clone -q "file://$PWD/origin.git" t2gen
    exits 0 make -C t2gen install CFLAGS=-O0 PREFIX="$FROM_CLONE"
    is "$(files_in "$FROM_CLONE")" "$ALL_FILES"
    is "$(git -C t2gen status --porcelain)" ''
    exits 0 env PKG_CONFIG_PATH="$FROM_CLONE/share/pkgconfig" pkg-config --modversion t2gen
    is "$out" 0.1.0
}

new_game() {
    go_outside
    cp -R "$TOP/tests/project/game/." .
    echo 'const int VOLUME = 1;' > 'specs/my sounds.fsm'
}

# Gives a file a time after that of all that was built, though the clock may be coarse.
edit() {
    sleep 0.02
    echo "$2" > "$1"
}

# follows_edits GAME COMMAND...: the command builds that program, and does no more than it must.
follows_edits() {
    game=$1
    shift
    exits 0 "$@"
    is "$("$game")" 'creak 1'
    built=$(snapshot "$game")
    exits 0 "$@"
    lacks "$out" door.fsm

    edit 'specs/my sounds.fsm' 'const int VOLUME = 1; // the same C'
    exits 0 "$@"
    has "$out" door.fsm
    exits 0 "$@"
    lacks "$out" door.fsm
    is "$(snapshot "$game")" "$built"

    edit 'specs/my sounds.fsm' 'const int VOLUME = 2;'
    exits 0 "$@"
    is "$("$game")" 'creak 2'

    edit 'specs/my sounds.fsm' 'const int VOLUME = ;'
    for try in first second; do
        if "$@" > log 2>&1; then fail "the $try build of a faulty spec passed"; fi
        has "$(cat log)" 'my sounds.fsm:1:20: error'
    done

    rm 'specs/my sounds.fsm'
    edit specs/door.fsm "$(sed 's/^import.*/const int VOLUME = 3;/' specs/door.fsm)"
    exits 0 "$@"
    is "$("$game")" 'creak 3'

    for ending in c h; do
        find . -name door_fsm.$ending -delete
        exits 0 "$@"
        has "$(find . -name door_fsm.$ending)" door_fsm
    done
}

with_make() {
    new_game
    export PKG_CONFIG_PATH="$1/share/pkgconfig"
}

case_make_follows_edits() {
    with_make "$FROM_CLONE"
    follows_edits ./game make -j2
}

case_make_passes_options_on() {
    with_make "$FROM_TARBALL"
    PATH="$FROM_TARBALL/bin:$PATH"
    exits 0 make
    lacks "$(cat generated/door_fsm.h)" door_fsm_save
    exits 0 make T2GEN_FLAGS_door=--save
    has "$(nm game)" door_fsm_save
    lacks "$(nm game)" bell_fsm_save
    rm generated/t2save.h
    exits 0 make T2GEN_FLAGS_door=--save
    has "$(listing generated)" t2save.h
    exits 0 make t2gen-clean
    is "$(listing generated)" 'bell_fsm.o door_fsm.o'
    exits 2 make T2GEN_SPECS='a/door.fsm b/door.fsm'
    has "$err" 'one file name'
}

# configure PREFIX GENERATOR [OPTION]...
configure() {
    prefix=$1 generator=$2
    shift 2
    exits 0 cmake -S . -B 'my build' -G "$generator" -DCMAKE_PREFIX_PATH="$prefix" "$@"
    is "$err" ''
}

case_cmake_with_ninja_follows_edits() {
    new_game
    configure "$FROM_TARBALL" Ninja
    follows_edits 'my build/game' cmake --build 'my build'
}

case_cmake_with_make_follows_edits() {
    new_game
    configure "$FROM_CLONE" 'Unix Makefiles'
    follows_edits 'my build/game' cmake --build 'my build'
}

case_cmake_passes_options_on_in_a_cxx_project() {
    new_game
    mv main.c main.cpp
    sed -i 's/game C)/game CXX)/; s/main\.c/main.cpp/; s/bell\.fsm/& SAVE NO_LINE OPTIONS -Werror/' \
        CMakeLists.txt specs/CMakeLists.txt
    configure "$FROM_CLONE" Ninja
    exits 0 cmake --build 'my build' --verbose
    has "$out" '-Werror --save --no-line'
    has "$(nm 'my build/game')" door_fsm_save
    is "$('my build/game')" 'creak 1'
}

case_cmake_finds_the_hosts_program_when_cross_compiling() {
    new_game
    mkdir sysroot
    cp -R "$FROM_CLONE" sysroot/usr
    printf '\177ELF for another processor\0' > sysroot/usr/bin/t2gen
    set -- -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_FIND_ROOT_PATH="$PWD/sysroot" \
        -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
    PATH="$FROM_TARBALL/bin:$PATH"
    configure /usr Ninja "$@"
    has "$(grep t2gen_DIR 'my build/CMakeCache.txt')" "$PWD/sysroot"
    exits 0 cmake --build 'my build' --verbose
    has "$out" "$FROM_TARBALL/bin/t2gen"
}

case_cmake_refuses_a_newer_version_than_it_has() {
    go_outside
    printf 'cmake_minimum_required(VERSION 3.20)\nproject(game NONE)\nfind_package(t2gen 9 REQUIRED)\n' \
        > CMakeLists.txt
    exits 1 cmake -S . -B build -DCMAKE_PREFIX_PATH="$FROM_CLONE"
    has "$err" 'version: 0.1.0'
}
