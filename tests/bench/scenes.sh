# What it takes to check cutscenes of 8 branches with 10 waits each. Their actors can be stunned,
# and only a flag keeps the stuns from piling up, so both passes have work to do.

scenes() {
    awk -v count="$1" 'BEGIN {
        print "machine film; action act(int who, int what); query bool arrived(int who); start Film;"
        print "event hit, pause;\nkept event cue0, cue1, cue2, cue3;\nbool is_paused;"
        print "state Film {\n    on pause when (!is_paused) push Paused;"
        for (scene = 0; scene < count; scene++) printf "    push Scene%d;\n", scene
        print "}\nstate Paused { on exit is_paused = false; is_paused = true; wait 1 second; }"
        print "state Walk(int who) {\n    bool is_stunned = false;"
        print "    on hit when (!is_stunned) { is_stunned = true; push Stunned; }"
        print "    on hit { }\n    wait until (arrived(who));\n}"
        print "state Stunned { wait 20 ticks; }"
        for (scene = 0; scene < count; scene++) {
            printf "state Scene%d {\n    int beats = 0;\n    together {\n", scene
            for (branch = 0; branch < 8; branch++) {
                print "        {"
                for (i = 0; i < 10; i++) {
                    kind = (scene + branch * 3 + i) % 5
                    printf "            "
                    if (kind == 0) printf "wait %d ticks;", 2 + branch + i
                    if (kind == 1) printf "wait %d.5 seconds;", i % 3
                    if (kind == 2) printf "await cue%d;", (branch + i) % 4
                    if (kind == 3) printf "push Walk(%d);", branch
                    if (kind == 4) printf "wait until (beats > %d);", i
                    printf " beats++; act(%d, beats);\n", branch
                }
                print "        }"
            }
            print "    }\n}"
        }
    }' > film.fsm
    verdict=$(t2gen check film.fsm 2> messages) || true
    measure 9 't2gen check film.fsm > /dev/null 2>&1; [ $? -le 1 ]' > figures
    awk -v count="$1" -v verdict="${verdict#*: }" \
        '{ printf "| %d | %s | %.3f s | %.0f MB |\n", count, verdict, $1, $2 }' figures
}

printf '| scenes | verdict | time | memory |\n| ---: | --- | ---: | ---: |\n'
scenes 1
scenes 50
echo
