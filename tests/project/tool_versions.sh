#!/bin/sh
# tool_versions.sh BUILD: runs the tests of the installation and of a game's build with other
# releases of make and CMake, from conda-forge. docs/building.md names them.
set -eu
build=$1
if ! command -v micromamba > /dev/null; then
    echo 'tool-versions needs micromamba on the PATH, to install make and CMake from conda-forge' >&2
    exit 1
fi

# with MAKE CMAKE
with() {
    folder=$build/nested/tool-versions/$1-$2
    if [ ! -d "$folder/bin" ]; then
        micromamba create -q -y -p "$folder/packages" -c conda-forge "make=$1" "cmake=$2"
        mkdir "$folder/bin"
        ln -s ../packages/bin/make ../packages/bin/cmake "$folder/bin"
    fi
    for tool in make cmake; do
        "$folder/bin/$tool" --version | sed -n 1p
    done
    for name in install builds; do
        PATH=$folder/bin:$PATH sh tests/project/run.sh "$build" "tool-versions/$name" \
            "$build/sanitized/tests/project/${name}_test"
    done
}

with 4.2.1 3.20
with 4.4.1 4.4
