# A game's build on an installed t2gen, with the make and the CMake that are on the PATH.

. tests/project/outside.sh

# Installs t2gen in $prefix, and copies the game into a folder named $1.
new_game() {
    go_outside
    prefix="$PWD/my tools (x86)"
    make_built install PREFIX="$prefix" > install.log
    mkdir "${1:-game}"
    cd "${1:-game}"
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

    for file in door_fsm.c door_fsm.h bell_fsm.h t2fsm.h; do
        find . -name $file -delete
        exits 0 "$@"
        has "$(find . -name $file)" $file
    done
    exits 0 "$@"
    lacks "$out" door.fsm

    edit 'specs/my sounds.fsm' 'const int VOLUME = ;'
    for try in first second; do
        if "$@" > log 2>&1; then fail "the $try build of a faulty spec passed"; fi
        has "$(cat log)" 'my sounds.fsm:1:20: error'
    done

    rm 'specs/my sounds.fsm'
    edit specs/door.fsm "$(sed 's/^import.*/const int VOLUME = 3;/' specs/door.fsm)"
    exits 0 "$@"
    is "$("$game")" 'creak 3'
}

with_make() {
    new_game
    export PKG_CONFIG_PATH="$prefix/share/pkgconfig"
}

long_case_make_follows_edits() {
    with_make
    follows_edits ./game make -j2
}

case_make_follows_edits_when_the_compiler_writes_depfiles() {
    with_make
    printf '%s\n' 'CFLAGS = -MMD' '-include main.d $(T2GEN_SOURCES:.c=.d)' >> Makefile
    follows_edits ./game make -j2
    has "$(cat generated/door_fsm.d)" specs/room.h
}

case_make_keeps_the_list_of_imports_under_its_first_name() {
    with_make
    echo '-include generated/door_fsm.d' >> Makefile
    exits 0 make
    has "$(cat generated/door_fsm.d)" 'my\ sounds.fsm'
    edit specs/door.fsm "$(sed 's/^import.*/const int VOLUME = 3;/' specs/door.fsm)"
    exits 0 make
    lacks "$(cat generated/door_fsm.d)" sounds
    exits 0 make
    lacks "$out" door.fsm
}

case_make_leaves_that_name_to_a_rule_of_the_games() {
    with_make
    printf '%%.d: %%.c\n\t$(CC) $(CPPFLAGS) -MM -MT $*.o $< > $@\ninclude $(T2GEN_SOURCES:.c=.d)\n' >> Makefile
    exits 0 make
    has "$(cat generated/door_fsm.d)" specs/room.h
}

case_make_follows_edits_in_paths_with_its_own_signs() {
    with_make
    mv specs 'a=50%,b'
    sed -i 's|specs/|a=50%,b/|g; 1i T2GEN_DIR = out=100%' Makefile
    ln -s 'a=50%,b' specs
    follows_edits ./game make -j2
}

case_make_restores_what_an_earlier_goal_has_deleted() {
    with_make
    printf 'clean:\n\trm -f game *.o generated/*.[cho]\n' >> Makefile
    exits 0 make
    exits 0 make clean game
    is "$(./game)" 'creak 1'
}

case_make_follows_the_program_on_the_path() {
    with_make
    PATH="$prefix/bin:$PATH"
    exits 0 make T2GEN=t2gen
    is "$err" ''
    exits 0 make -q T2GEN=t2gen
    sleep 0.02
    touch "$prefix/bin/t2gen"
    exits 0 make T2GEN=t2gen
    has "$out" door.fsm
    echo 'another release' >> "$prefix/bin/t2gen"
    touch -d '-1 day' "$prefix/bin/t2gen"
    exits 0 make T2GEN=t2gen
    has "$out" door.fsm
}

case_make_works_from_a_checkout_with_its_program() {
    new_game
    mkdir -p t2gen/runtime t2gen/build
    cp "$TOP/runtime/t2gen.mk" t2gen/runtime
    cp "$BUILT/t2gen" t2gen/build
    sed -i 's|^include.*|include t2gen/runtime/t2gen.mk|' Makefile
    exits 0 make -n
    [ ! -e generated ]
    exits 0 make
    is "$(./game)" 'creak 1'
}

case_make_passes_options_on() {
    with_make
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

door_scripts() {
    echo 'expect creak(1)' > specs/loud.script
    echo 'expect top Ring' > specs/ring.script
}

case_make_plays_scripts() {
    with_make
    door_scripts
    exits 2 make t2gen-test
    has "$err" 'set T2GEN_TESTS_NAME'
    exits 2 make t2gen-test T2GEN_TESTS_dor=specs/loud.script
    has "$err" 'T2GEN_TESTS_dor is named after none'
    printf '%s\n' 'T2GEN_TESTS_door = specs/loud.script' 'T2GEN_TESTS_bell = specs/ring.script' \
        'T2GEN_FLAGS = --save -Werror' >> Makefile
    exits 0 make t2gen-test
    has "$out" 'specs/loud.script: passed'
    edit 'specs/my sounds.fsm' 'const int VOLUME = 2;'
    exits 2 make t2gen-test
    has "$err" 'specs/loud.script:1:1: error: expected creak(1), but the call ran creak(2)'
    has "$out" 'specs/ring.script: passed'
}

# configure GENERATOR [OPTION]...
configure() {
    generator=$1
    shift
    exits 0 cmake -S . -B 'my build' -G "$generator" -DCMAKE_PREFIX_PATH="$prefix" "$@"
    is "$err" ''
}

case_cmake_with_ninja_follows_edits() {
    new_game
    configure Ninja
    follows_edits 'my build/game' cmake --build 'my build'
}

long_case_cmake_with_make_follows_edits() {
    new_game
    configure 'Unix Makefiles'
    follows_edits 'my build/game' cmake --build 'my build'
}

long_case_cmake_with_ninja_follows_edits_in_paths_with_makes_signs() {
    new_game 'label=100%'
    configure Ninja
    follows_edits 'my build/game' cmake --build 'my build'
}

long_case_cmake_with_make_follows_edits_in_paths_with_an_equals_sign() {
    new_game label=linux
    configure 'Unix Makefiles'
    follows_edits 'my build/game' cmake --build 'my build'
}

case_ctest_plays_scripts() {
    new_game
    door_scripts
    echo 'save made.save' > 'specs/a save.script'
    sed -i 's/^add_subdirectory/enable_testing()\n&/' CMakeLists.txt
    printf '%s\n' 't2gen_add_test(door door.fsm loud.script "a save.script" OPTIONS -Werror)' \
        't2gen_add_test(bell bell.fsm ring.script "a save.script" WORKING_DIRECTORY ..)' >> specs/CMakeLists.txt
    configure Ninja
    exits 0 ctest --test-dir 'my build'
    has "$out" '0 tests failed out of 2'
    is "$(find . -name made.save | sort)" './made.save
./my build/specs/made.save'
    edit 'specs/my sounds.fsm' 'const int VOLUME = 2;'
    exits 8 ctest --test-dir 'my build' --output-on-failure
    has "$out" 'loud.script:1:1: error: expected creak(1), but the call ran creak(2)'
    has "$out" '1 tests failed out of 2'
    echo 't2gen_add_test(none specs/door.fsm)' >> CMakeLists.txt
    exits 1 cmake 'my build'
    has "$err" 'one or more scripts'
}

case_cmake_restores_the_runtime_of_saves() {
    new_game
    sed -i '/add_subdirectory/d' CMakeLists.txt
    printf '%s\n' 't2gen_add(game specs/door.fsm)' 't2gen_add(game specs/bell.fsm SAVE)' >> CMakeLists.txt
    for tool in Ninja 'Unix Makefiles'; do
        rm -rf 'my build'
        configure "$tool"
        exits 0 cmake --build 'my build'
        for file in t2save.h t2fsm.h door_fsm.h bell_fsm.c; do
            rm "my build/t2gen_game/$file"
            exits 0 cmake --build 'my build'
            has "$(listing 'my build/t2gen_game')" $file
        done
    done
}

case_cmake_builds_a_cxx_project_that_has_a_c_subproject() {
    new_game
    mv main.c main.cpp
    mkdir lib
    echo 'int answer = 42;' > lib/lib.c
    printf '%s\n' 'project(lib C)' 'add_library(lib lib.c)' > lib/CMakeLists.txt
    sed -i 's/game C)/game CXX)\nadd_subdirectory(lib)/; s/main\.c/main.cpp/' CMakeLists.txt
    configure Ninja
    exits 0 cmake --build 'my build'
    is "$('my build/game')" 'creak 1'
}

case_cmake_tells_specs_apart_by_their_whole_names() {
    new_game
    number=0
    for name in 敵 町 test_a a a-b a_b; do
        number=$((number + 1))
        sed "s/bell/machine$number/" specs/bell.fsm > $name.fsm
    done
    printf '%s\n' 'add_library(game_test)' 't2gen_add(game 敵.fsm 町.fsm test_a.fsm a-b.fsm a_b.fsm)' \
        't2gen_add(game_test a.fsm)' >> CMakeLists.txt
    configure Ninja
    exits 0 cmake --build 'my build' --target t2gen_game_door game game_test
    is "$(nm 'my build/game' | grep -c 'machine[12356]_fsm_init')" 5
    has "$(nm 'my build/libgame_test.a')" machine4_fsm_init
    cp specs/bell.fsm .
    echo 't2gen_add(game bell.fsm)' >> CMakeLists.txt
    exits 1 cmake 'my build'
    has "$err" "game already has a spec with the name 'bell'"
}

case_cmake_takes_a_program_by_its_name_on_the_path() {
    new_game
    mkdir bin
    mv "$prefix/bin/t2gen" bin
    exits 1 cmake -S . -B failed -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DT2GEN_EXECUTABLE=t2gen
    has "$err" 'not on the PATH'
    PATH="$PWD/bin:$PATH"
    configure Ninja -DT2GEN_EXECUTABLE=t2gen
    exits 0 cmake --build 'my build'
    is "$('my build/game')" 'creak 1'
}

case_cmake_passes_options_on_in_a_cxx_project() {
    new_game
    mv main.c main.cpp
    sed -i 's/game C)/game CXX)/; s/main\.c/main.cpp/; s/bell\.fsm/& SAVE NO_LINE OPTIONS -Werror/' \
        CMakeLists.txt specs/CMakeLists.txt
    configure Ninja
    exits 0 cmake --build 'my build' --verbose
    has "$out" '-Werror --save --no-line'
    has "$(nm 'my build/game')" door_fsm_save
    is "$('my build/game')" 'creak 1'
}

case_cmake_finds_the_hosts_program_when_cross_compiling() {
    new_game
    mkdir sysroot
    cp -R "$prefix" sysroot/usr
    printf '\177ELF for another processor\0' > sysroot/usr/bin/t2gen
    set -- -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_FIND_ROOT_PATH="$PWD/sysroot" \
        -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
    PATH="$prefix/bin:$PATH"
    configure Ninja "$@" -DCMAKE_PREFIX_PATH=/usr
    has "$(grep t2gen_DIR 'my build/CMakeCache.txt')" "$PWD/sysroot"
    exits 0 cmake --build 'my build' --verbose
    has "$out" "$prefix/bin/t2gen"
}

case_cmake_refuses_a_newer_version_than_it_has() {
    new_game
    printf 'cmake_minimum_required(VERSION 3.20)\nproject(game NONE)\nfind_package(t2gen 9 REQUIRED)\n' \
        > CMakeLists.txt
    exits 1 cmake -S . -B build -DCMAKE_PREFIX_PATH="$prefix"
    has "$err" 'version: 0.2.0'
}
