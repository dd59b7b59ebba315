# quest.sh ROOMS: prints a spec with that many rooms, 70 other states, a dozen flags and five
# interrupts. Only the flags' values make it safe: they end its loops, its cycles of gotos and its
# recursion.

awk -v rooms="$1" 'BEGIN {
    tasks = 64; flags = 10
    print "machine quest; action act(int n); query bool asks(int n); start Root;"
    print "event next, rumour, talk, hit, shock, pause, alarm;"
    print "bool is_stunned, is_shocked;"
    for (i = 0; i < flags; i++) printf "bool flag%d;\n", i

    print "state Root {"
    print "    on hit when (!is_stunned) push Stunned;"
    print "    on shock when (!is_shocked) push Shocked;"
    print "    on talk push Talking;\n    on alarm push Alarmed;\n    on pause push Paused;"
    print "    push Room0;\n}"
    print "state Stunned { on talk { } on exit is_stunned = false; is_stunned = true; wait 1 second; }"
    print "state Shocked { on talk { } on exit is_shocked = false; is_shocked = true; wait 2 seconds; }"
    print "state Talking { on talk { } await next; }"
    print "state Alarmed { on talk { } on alarm { } wait 5 seconds; }"
    print "modal state Paused { await pause; }"

    # A room sets flags 0 to 6, and clears them only after a wait.
    for (i = 0; i < rooms; i++) {
        seen = i % 7; opened = (i * 3 + 1) % 7; needed = (i * 5 + 2) % 7
        printf "state Room%d {\n    on rumour flag%d = true;\n", i, needed
        printf "    if (!flag%d) { flag%d = true; goto Room%d; }\n", seen, seen, (i * 37 + 11) % rooms
        printf "    while (!flag%d) {\n        if (asks(%d)) flag%d = true; else yield;\n    }\n", opened, i, opened
        printf "    if (flag%d) push Task%d;\n    await next;\n", needed, i % tasks
        printf "    if (asks(%d)) flag%d = false;\n", -i, seen
        printf "    if (asks(%d)) flag%d = false;\n", -i, opened
        printf "    goto Room%d;\n}\n", (i + 1) % rooms
    }

    # A task holds one of flags 7 to 9 while it pushes another.
    for (i = 0; i < tasks; i++) {
        held = 7 + i % 3
        printf "state Task%d {\n    act(%d);\n    if (!flag%d && flag%d) {\n", i, i, held, i % 7
        printf "        flag%d = true;\n        push Task%d;\n", held, (i * 5 + 2) % tasks
        printf "        flag%d = false;\n    }\n    wait %d ticks;\n}\n", held, 1 + i % 30
    }
}'
