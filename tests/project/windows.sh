# What only t2gen.exe has to get right. wine.sh runs these.

case_paths_of_any_script() {
    mkdir 町
    { safe_spec; echo 'import "общее.fsm";'; } > 町/扉.fsm
    touch 町/общее.fsm
    exits 0 t2gen 町/扉.fsm -o 出力/é --depfile 😀.d
    is "$(listing 出力/é)" 't2fsm.h 扉_fsm.c 扉_fsm.h'
    has "$(cat 😀.d)" 町/общее.fsm
    exits 0 t2gen check 町/扉.fsm
    is "$out" '町/扉.fsm: safe, depth 2'
    echo 'save 記録.save
load 記録.save' > 台本
    exits 0 t2gen run 町/扉.fsm 台本
    [ -s 記録.save ]
}

case_backslashes_and_drives() {
    mkdir specs
    { safe_spec; echo 'import "common.fsm";'; } > specs/door.fsm
    touch specs/common.fsm
    exits 0 t2gen 'specs\door.fsm' -o 'a\b\' --depfile 'a\door.d'
    is "$(listing a/b)" 'door_fsm.c door_fsm.h t2fsm.h'
    has "$(cat a/door.d)" 'a/b/door_fsm.h: specs/common.fsm'
    cc -Wall -Werror -c a/b/door_fsm.c
    here=$(winepath --windows "$PWD")
    exits 0 t2gen "$here\\specs\\door.fsm" -o "$here\\c\\d"
    cc -Wall -Werror -c c/d/door_fsm.c
}

case_a_network_share() {
    mkdir -p share "$WINEPREFIX/dosdevices/unc/studio"
    ln -sfn "$PWD/share" "$WINEPREFIX/dosdevices/unc/studio/game"
    { safe_spec; echo 'import "common.fsm";'; } > share/door.fsm
    touch share/common.fsm
    for run in first again; do
        exits 0 t2gen '\\studio\game\door.fsm' -o '\\studio\game\new\out'
    done
    is "$(listing share/new/out)" 'door_fsm.c door_fsm.h t2fsm.h'
}

case_an_input_is_known_in_another_case() {
    { growing_spec; echo 'import "empty.fsm";'; } > menu.fsm
    touch empty.fsm
    exits 2 t2gen check menu.fsm --witness EMPTY.FSM
    has "$err" 'it is one of the inputs'
    [ ! -s empty.fsm ]
}

case_output_has_the_bytes_of_other_systems() {
    safe_spec > door.fsm
    t2gen graph door.fsm > printed
    t2gen missing.fsm 2>> printed || true
    has "$(cat printed)" 'missing.fsm'
    lacks "$(cat printed)" "$(printf '\r')"
}

case_a_ctrl_z_does_not_end_a_piped_script() {
    safe_spec > door.fsm
    printf 'init # \032\ntick 7\n' > script
    exits 0 sh -c 't2gen run door.fsm < script'
    has "$out" '> tick 7'
}

case_the_null_device_is_no_terminal() {
    safe_spec > door.fsm
    exits 0 wine cmd /c "$(winepath --windows "$PROGRAM_EXE") run door.fsm < NUL"
    has "$out" '> init'
    lacks "$out" help
}

case_a_folder_is_called_one() {
    mkdir folder.fsm
    exits 2 t2gen folder.fsm
    has "$err" 'it is a folder'
}

# Each run replaces the runtime's header while others read it.
case_parallel_runs_wait_for_an_open_file() {
    for name in $(seq 12); do safe_spec > $name.fsm; done
    for round in $(seq 8); do
        exits 0 sh -c 'seq 12 | xargs -n 1 -P 12 sh -c "t2gen \$0.fsm -o out"'
        echo '/* older */' >> out/t2fsm.h
    done
}

case_the_deepest_specs_fit_the_stack() {
    . "$TOP/tests/cli/sized_specs.sh"
    for dimension in imports parentheses operators nesting else_if; do
        sized_spec $(echo "$DIMENSIONS" | grep "^$dimension " | cut -d ' ' -f 1,2)
        exits 0 t2gen sized.fsm --save
    done
}
