STRICT='-Wall -Wextra -Wpedantic -Wconversion -Werror'

plays_the_game() {
    t2gen --save "$TOP/tests/save/game/pet.fsm" -o out
    "$@" $STRICT -Iout -I"$TOP/tests/save/game" out/pet_fsm.c "$TOP/tests/save/game/main.c" -o game
    ./game
}

case_c_types_go_through_the_game() {
    plays_the_game gcc -std=c99 -fsanitize=address,undefined -fno-sanitize-recover=all
}

case_short_enums_and_a_larger_value_size() {
    plays_the_game gcc -std=c99 -Os -fshort-enums -funsigned-char -DT2_SAVE_VALUE_SIZE=300
}

case_the_same_as_cplusplus() {
    plays_the_game g++ -x c++
}

case_ten_machines_share_one_loader() {
    for n in 0 1 2 3 4 5 6 7 8 9; do
        echo "machine m$n; start A; state A { wait 1$n ticks; }" > "m$n.fsm"
        t2gen --save "m$n.fsm" -o out
        echo "#include \"m${n}_fsm.h\"" >> machines.h
    done
    cat > main.c << 'END'
#include "machines.h"
int main(void) {
    m9_fsm saved, loaded = {0};
    unsigned char bytes[M9_FSM_MAX_SAVE];
    m9_fsm_init(&saved, NULL);
    size_t size = m9_fsm_save(&saved, bytes, sizeof bytes);
    return m9_fsm_load(&loaded, NULL, bytes, size) != T2_OK || m9_fsm_depth(&loaded) != 1;
}
END
    printf '#define T2_SAVE_IMPLEMENTATION\n#include "t2save.h"\n' > loader.cpp
    g++ $STRICT -DT2_SAVE_SHARED -Iout -c loader.cpp
    gcc -std=c99 $STRICT -DT2_SAVE_SHARED -Iout out/*.c main.c loader.o -o game
    exits 0 ./game
    is "$(nm game | grep -c 't2_save_read$')" 1
    is "$(nm game | grep -c t2_save_get_record)" 1

    cat loader.cpp >> main.c # after the machines' headers
    gcc -std=c99 $STRICT -DT2_SAVE_SHARED -Iout out/*.c main.c -o game
    exits 0 ./game
}

case_reserved_depth_keeps_a_deep_save() {
    echo 'machine m; start A; state A { here: push B; } state B { push C; } state C { stay; }' > m.fsm
    echo 'save deep' | t2gen run m.fsm > /dev/null
    echo 'machine m; start A; reserve depth 3;
        state A { here: push C; } state B { push C; } state C { stay; }' > m.fsm
    echo 'load deep' > script
    exits 0 t2gen run m.fsm script
    has "$out" '= A B C [migrated]'
    t2gen --save m.fsm -o out 2> /dev/null
    grep -q 'M_FSM_MAX_DEPTH 3' out/m_fsm.h
}

case_nothing_without_the_flag() {
    cp "$TOP/tests/save/game/pet.fsm" .
    t2gen pet.fsm -o out
    is "$(listing out)" 'pet_fsm.c pet_fsm.h t2fsm.h'
    exits 1 grep -i save out/pet_fsm.c out/pet_fsm.h
}

case_a_script_saves_to_a_file_and_shows_all_of_it() {
    cp "$TOP"/tests/save/kept/quest.* .
    exits 0 t2gen run quest.fsm quest.script
    cmp version_1.save "$TOP/tests/save/kept/version_2.save" # the script names the file
    cp "$TOP/tests/save/kept/version_1.save" 'my #1.save'
    echo 'load "my #1.save" # a comment' > look.script
    exits 0 t2gen run -v quest.fsm look.script
    is "$out" "$(cat "$TOP/tests/save/kept/quest.description")"
}

case_every_statement_is_outlined_as_ever() {
    kept=$TOP/tests/save/kept
    echo 'save outlines.save' > script
    exits 0 t2gen run "$kept/outlines.fsm" script
    cmp outlines.save "$kept/outlines_2.save"
    exits 0 t2gen run "$kept/additions.fsm" "$kept/additions.script"
    cmp additions.save "$kept/additions.save"
    exits 0 t2gen run "$kept/branches.fsm" "$kept/branches.script"
    cmp branches.save "$kept/branches.save"
}

# Each folder has a script for each version of a spec. The first line of the new one says what its
# trace must have, or must lack. The save in the folder is that of the old script in format 1.
case_no_edit_resumes_at_a_wrong_place() {
    for edit in "$TOP"/tests/save/wrong_places/*; do
        read -r _ demand call < "$edit/new.script"
        exits 0 t2gen run "$edit/old.fsm" "$edit/old.script"
        for _ in latest first; do
            exits 0 t2gen run "$edit/new.fsm" "$edit/new.script"
            if [ "$demand" = expect: ]; then has "$out" "$call"; else lacks "$out" "$call"; fi
            cp "$edit/format_1.save" slot
        done
    done
}

case_the_game_can_ask_what_a_load_loses() {
    cp "$TOP"/tests/save/losses/* .
    echo 'save slot' > script
    exits 0 t2gen run old.fsm script
    exits 0 t2gen --save new.fsm -o out
    gcc -std=c99 $STRICT -fsanitize=address,undefined -fno-sanitize-recover=all -Iout out/*.c main.c -o game
    exits 0 ./game
    is "$out" "dropped the value of karma
kept Quest
  dropped the value of tries
  dropped the time of a timer
began again Cave: its place cannot be found for certain
dropped Boss"
}

case_the_simulator_has_the_room_of_the_c() {
    echo 'machine m; start A; state A { push B; } state B { stay; }' > m.fsm
    echo 'save deep' | t2gen run m.fsm > /dev/null
    echo 'machine m; start A; state A { here: stay; } state B { stay; }' > m.fsm
    echo 'load deep' > script
    exits 0 t2gen run m.fsm script
    has "$out" 'dropped B: the stack has no room for it'
}

case_a_save_replaces_only_a_save() {
    safe_spec > door.fsm
    echo precious > notes
    printf 'save slot\ntick\nsave slot\nsave notes\ntick\n' > script
    exits 2 t2gen run door.fsm script
    has "$err" "script:4:1: error: cannot save to 'notes'"
    is "$(cat notes)" precious
}

case_what_cannot_be_loaded_ends_the_script() {
    safe_spec > door.fsm
    truncate -s 33554433 huge
    for pair in 'nowhere:there is no such file' 'door.fsm:it is no save' 'huge:it has more than'; do
        printf 'draw\nload %s\ntick\n' "${pair%%:*}" > script
        exits 2 t2gen run door.fsm script
        has "$err" "cannot load '${pair%%:*}': ${pair#*:}"
        has "$out" '> draw'
        lacks "$out" tick
    done
}

case_a_file_must_be_named() {
    safe_spec > door.fsm
    printf 'save\nload "open\n' > script
    exits 2 t2gen run door.fsm script
    has "$err" 'script:1:5: error: expected the name of a file'
    has "$err" 'script:2:11: error: expected'
}
