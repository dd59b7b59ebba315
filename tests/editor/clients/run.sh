#!/bin/sh
# run.sh FOLDER VSIX [EDITOR]...: tries the packages in real editors: vim, neovim and vscode. t2gen
# is installed in FOLDER/prefix. Neovim and code-server come from conda-forge, into FOLDER.
set -eu
here=$PWD/tests/editor/clients
folder=$1
vsix=$2
shift 2
PATH=$folder/prefix/bin:$PATH

# from_conda NAME VERSION
from_conda() {
    [ ! -x "$folder/$1/bin/$1" ] || return 0
    if ! command -v micromamba > /dev/null; then
        echo "editors needs micromamba on the PATH, to install $1 from conda-forge" >&2
        exit 1
    fi
    micromamba create -q -y -p "$folder/$1" -c conda-forge "$1=$2"
}

# Goes to a new project, and gives the editor a home with no settings.
start_afresh() {
    rm -rf "$folder/project" "$folder/user"
    mkdir -p "$folder/project/.git" "$folder/user"
    cd "$folder/project"
    cp "$here/guard.fsm" "$here/words.fsm" .
    export XDG_CONFIG_HOME="$folder/user/config" XDG_DATA_HOME="$folder/user/data" \
        XDG_STATE_HOME="$folder/user/state" XDG_CACHE_HOME="$folder/user/cache" \
        XDG_DATA_DIRS="$folder/prefix/share" OUT="$folder/user/out"
}

# compare_words EDITOR: $OUT has the words that the comments in words.fsm list.
compare_words() {
    sed '1d; s|.*// *||' words.fsm | diff - "$OUT"
    echo "$1: the words of the language are coloured, and no others"
}

# run_vim ARGUMENT...: its screen goes to a file, and a pipe that stays open stands for its keyboard.
run_vim() {
    mkfifo "$folder/user/keys"
    timeout 120 vim --clean --not-a-term -T dumb -n --cmd 'syntax on' --cmd 'set loadplugins' \
        --cmd "set runtimepath+=$folder/prefix/share/vim/vimfiles" "$@" \
        <> "$folder/user/keys" > "$folder/user/screen"
    rm "$folder/user/keys"
}

try_vim() {
    start_afresh
    run_vim words.fsm -S "$here/words.vim"
    compare_words vim
    run_vim --cmd 'set packpath+=/usr/share/vim/vimfiles | packadd! ale' guard.fsm -S "$here/ale.vim"
    printf '7:12:E\n7:12:E\n' | diff - "$OUT"
    echo 'vim: ALE and :make both show the finding'
}

try_neovim() {
    from_conda nvim 0.12
    start_afresh
    timeout 120 "$folder/nvim/bin/nvim" --headless -n words.fsm -S "$here/words.vim"
    compare_words neovim
    timeout 600 "$folder/nvim/bin/nvim" --headless -n -S "$here/neovim.lua" 2> "$folder/user/screen"
}

try_vscode() {
    from_conda code-server 4.114
    [ -d "$folder/node_modules/playwright-core" ] ||
        npm install --prefix "$folder" --silent --ignore-scripts \
            playwright-core@1 vscode-textmate@9 vscode-oniguruma@2
    start_afresh
    export NODE_PATH="$folder/node_modules"
    node "$here/words.js" "$here/../../../gen/editor/vscode/fsm.tmLanguage.json" words.fsm > "$OUT"
    compare_words vscode

    # With no gallery and no updates, it speaks to nobody but the browser.
    export EXTENSIONS_GALLERY='{}'
    mkdir -p "$XDG_DATA_HOME/code-server/User"
    cp "$here/vscode-settings.json" "$XDG_DATA_HOME/code-server/User/settings.json"
    mkdir .vscode
    echo '{"t2gen.path": "../prefix/bin/t2gen"}' > .vscode/settings.json
    log=$folder/user/log
    # The script in its bin/ would split paths at spaces, and would not pass a signal on.
    set -- "$folder/code-server/bin/node" "$folder/code-server/share/code-server/out/node/entry.js" \
        --disable-telemetry --disable-update-check
    "$@" --install-extension "$vsix" > "$log"
    setsid "$@" --bind-addr 127.0.0.1:0 --auth none --disable-proxy --disable-workspace-trust \
        --idle-timeout-seconds 600 "$PWD" >> "$log" 2>&1 &
    server=$!
    trap 'kill -TERM -$server; wait' EXIT
    trap 'exit 130' INT TERM
    until url=$(grep -o 'http://127.0.0.1:[0-9]*' "$log"); do
        kill -0 $server
        sleep 1
    done
    node "$here/vscode.js" "$url" "$(command -v chromium)" "$folder"
}

[ $# -gt 0 ] || set -- vim neovim vscode
for editor in "$@"; do
    ("try_$editor")
done
