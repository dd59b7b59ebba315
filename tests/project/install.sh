. tests/project/outside.sh

ALL_FILES='./bin/t2gen
./include/t2fsm.h
./share/cmake/t2gen/t2gen-config-version.cmake
./share/cmake/t2gen/t2gen-config.cmake
./share/cmake/t2gen/t2gen-outputs.cmake
./share/man/man1/t2gen.1
./share/nvim/site/ftplugin/fsm.vim
./share/nvim/site/indent/fsm.vim
./share/nvim/site/lsp/t2gen.lua
./share/nvim/site/plugin/fsm.vim
./share/nvim/site/plugin/t2gen.lua
./share/nvim/site/syntax/fsm.vim
./share/pkgconfig/t2gen.pc
./share/t2gen/t2gen.mk
./share/vim/vimfiles/ale_linters/fsm/t2gen.vim
./share/vim/vimfiles/ftplugin/fsm.vim
./share/vim/vimfiles/indent/fsm.vim
./share/vim/vimfiles/plugin/fsm.vim
./share/vim/vimfiles/syntax/fsm.vim'

files_in() {
    (cd "$1" && find . -type f | sort)
}

case_the_tarball_installs_without_re2c_or_jansson() {
    exits 0 make -C "$TOP" dist BUILD="$PWD"
    tarball=$PWD/t2gen-0.2.0.tar.gz
    go_outside
    prefix="$PWD/my prefix"
    tar -xzf "$tarball"
    mkdir bin
    ln -s /bin/false bin/re2c
    echo '#error not installed' > bin/jansson.h
    cd t2gen-0.2.0
    exits 0 env PATH="$PWD/../bin:$PATH" make install CFLAGS=-O0 CPPFLAGS=-I../bin PREFIX="$prefix"
    is "$err" ''
    lacks "$out" re2c
    is "$(files_in "$prefix")" "$ALL_FILES"
    exits 0 "$prefix/bin/t2gen" --version
    exits 2 "$prefix/bin/t2gen" lsp
    has "$err" 'built without Jansson'
    lacks "$(cat "$prefix"/share/cmake/*/* "$prefix"/share/man/*/* "$prefix/share/pkgconfig/t2gen.pc")" '@VERSION'

    stage="$PWD/my stage"
    exits 0 sh -c 'umask 077; make install CFLAGS=-O0 DESTDIR="$0" PREFIX=/usr' "$stage"
    exits 2 "$stage/usr/bin/t2gen" lsp --worker < /dev/null
    has "$err" 'takes its input'
    is "$(files_in "$stage/usr")" "$ALL_FILES"
    is "$(find "$stage" ! -perm -004)" ''
    is "$(head -n 1 "$stage/usr/share/pkgconfig/t2gen.pc")" prefix=/usr
    touch "$stage/usr/bin/other"
    exits 0 make uninstall DESTDIR="$stage" PREFIX=/usr
    is "$(files_in "$stage")" ./usr/bin/other
    is "$(find "$stage" -name t2gen)" ''
}

# The repository is made from the working tree, so that this tests what is about to be committed.
long_case_a_clone_installs() {
    go_outside
    prefix=$PWD/prefix
    git init -q --bare origin.git
    git -C "$TOP" --git-dir="$PWD/origin.git" --work-tree=. add -A
    git --git-dir=origin.git --work-tree="$TOP" -c user.name=test -c user.email=test@example.com \
        -c commit.gpgsign=false commit -qm Test
    git clone -q "file://$PWD/origin.git" t2gen
    exits 0 make -C t2gen install CFLAGS=-O0 PREFIX="$prefix"
    is "$(files_in "$prefix")" "$ALL_FILES"
    is "$(git -C t2gen status --porcelain)" ''
    exits 0 env PKG_CONFIG_PATH="$prefix/share/pkgconfig" pkg-config --modversion t2gen
    is "$out" 0.2.0
}

case_a_tilde_in_the_prefix_is_the_home_folder() {
    go_outside
    export HOME="$PWD/my home"
    mkdir "$HOME"
    exits 0 make_built install 'PREFIX=~/t 2'
    is "$(files_in "$HOME/t 2")" "$ALL_FILES"
    exits 0 env PKG_CONFIG_PATH="$HOME/t 2/share/pkgconfig" pkg-config --variable=t2gen t2gen
    exits 0 sh -c "$out --version"
    exits 0 make_built uninstall 'PREFIX=~/t 2'
    is "$(files_in "$HOME/t 2")" ''
    exits 0 make_built install 'DESTDIR=~' 'PREFIX=/a/~'
    is "$(files_in "$HOME/a/~")" "$ALL_FILES"
    exits 2 make_built install 'PREFIX=~no-such-user/t2'
    has "$err" 'no home folder'
}

case_pkg_config_gets_a_relative_prefix_as_an_absolute_one() {
    exits 0 make_built install PREFIX="$(realpath --relative-to="$TOP" .)/here"
    exits 0 env PKG_CONFIG_PATH=here/share/pkgconfig pkg-config --variable=t2gen t2gen
    exits 0 sh -c "$out --version"
}

# block LANGUAGE: the first block of the tutorial that opens so.
block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{ /^\`\`\`\$/q; /^\`\`\`/!p; }" "$TOP/docs/tutorial.md"
}

# The reader installs in one terminal, and builds in another that has none of its exports.
case_the_tutorials_makefile_finds_what_it_has_installed() {
    HOME=$(mktemp -d)
    export PKG_CONFIG_LIBDIR=/nowhere
    unset PKG_CONFIG_PATH
    eval "$(block sh | sed -n 's/^make install/make_built install/p')"
    block 'make Makefile' > Makefile
    block fsm > dragon.fsm
    exits 0 make generated/dragon_fsm.c
    has "$(cat generated/dragon_fsm.h)" dragon_fsm_tick
}
