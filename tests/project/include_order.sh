#!/bin/sh
# include_order.sh GEN: fails on an include in that folder that runs against the order of the phases.
cd "$1" || exit
find . -type f \( -name '*.[ch]' -o -name '*.re' \) -exec awk -v top="$1" '
BEGIN {
    count = split("base diag syntax ir cnames sema analysis sim save diff script check emit editor cli", phases)
    for (i = 1; i <= count; i++) rank[phases[i]] = i
}
function fail(text) {
    printf "%s/%s:%d: error: %s\n", top, substr(FILENAME, 3), FNR, text
    failed = 1
}
FNR == 1 {
    split(FILENAME, parts, "/")
    phase = parts[2]
    if (!(phase in rank)) fail("this file is in no phase")
}
(phase in rank) && /^[ \t]*#[ \t]*include/ {
    split($0, parts, /["<>]/)
    header = parts[2]
    split(header, parts, "/")
    used = parts[1]
    if (header ~ /\.\./)
        fail("name " header " from the top of gen")
    else if (header ~ /^(sys\/|unistd\.h|fcntl\.h|dirent\.h|windows\.h)/ && phase != "cli")
        fail("only cli may include " header)
    else if (!(used in rank) || used == phase)
        next
    else if (rank[used] > rank[phase])
        fail(phase " comes before " used ", so it may not include " header)
    else if (phase == "editor" && (used == "syntax" || header == "sema/imports.h"))
        next
    else if ((used == "syntax" && phase != "sema") || (used == "sema" && header != "sema/compile.h"))
        fail("only sema and editor see the syntax tree, so " phase " may not include " header)
}
END { exit failed }' {} + >&2
