# What it takes to prove that a dungeon can always be finished, and to find where it cannot.

# dungeon ROOMS KEYS FLAGS LAYOUT IS_FLAWED
#
# The rooms form a tree, with some passages that lead one way back. In the layout `chain`, each key
# opens the next part. In `open`, all rooms can be visited in any order, and the last door needs
# every key. A flag only chooses what somebody says. In a flawed dungeon, one room has a well.
dungeon() {
    awk -v rooms="$1" -v keys="$2" -v flags="$3" -v layout="$4" -v is_flawed="$5" 'BEGIN {
        part = rooms / keys
        print "machine dungeon; action say(int line); event walk(int door), back, take, talk, next" (is_flawed ? ", drop;" : ";")
        print "goal Treasure; start Room0;"
        print "state Say(int line) { say(line); await next; }\nstate Treasure { stay; }"
        for (k = 0; k < keys; k++) { printf "bool key%d, taken%d;\n", k, k; all = all " && key" k }
        for (f = 0; f < flags; f++) printf "bool heard%d;\n", f
        for (r = 1; r < rooms; r++) {
            first = r - r % part
            parent[r] = r > first ? first + (r * 7919) % (r - first) : layout == "chain" ? r - 2 : (r * 31) % (r - 3)
            lock = r == first && layout == "chain" ? " && key" (r / part - 1) : ""
            doors[parent[r]] = doors[parent[r]] sprintf("    on walk(door) when (door == %d%s) goto Room%d;\n", ++count[parent[r]], lock, r)
        }
        for (r = 0; r < rooms; r++) {
            printf "state Room%d {\n%s", r, doors[r]
            if (r > 0) printf "    on back goto Room%d;\n", parent[r]
            if (r % 7 == 6) printf "    on walk(door) when (door == 0) goto Room%d;\n", (r * 13) % (r - 1)
            k = int(r / part)
            if (r % part == part - 1) printf "    on take when (!taken%d) { taken%d = true; key%d = true; }\n", k, k, k
            if (is_flawed && r == rooms * 3 / 4 + 3) printf "    on drop key%d = false;\n", k
            if (r == rooms - 2) printf "    on next when (true%s) goto Treasure;\n", all
            if (r % 3 == 0 && r / 3 < flags)
                printf "    if (!heard%d) { heard%d = true; push Say(%d); } else if (heard%d) say(0);\n", r / 3, r / 3, r, (r * 17) % flags
            if (r % 5 == 0) printf "    loop { await talk; if (heard%d) push Say(1); else push Say(2), Say(3); }\n}\n", r % flags
            else print "    stay;\n}"
        }
    }'
}

printf '| dungeon | proved | refuted |\n| --- | ---: | ---: |\n'
for layout in chain open; do
    dungeon 200 20 60 $layout 0 > sound.fsm
    dungeon 200 20 60 $layout 1 > flawed.fsm
    measure 5 't2gen check sound.fsm 2> messages | grep -q ": safe"' \
        't2gen check flawed.fsm 2> messages | grep -q ": stuck"' > figures
    awk -v layout=$layout '{ cells = cells sprintf(" %.2f s, %.0f MB |", $1, $2) }
        END { printf "| `%s` |%s\n", layout, cells }' figures
done
echo
