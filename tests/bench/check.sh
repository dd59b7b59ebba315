# What it takes to check 200 states with a dozen flags and five interrupts.

sh "${0%/*}/quest.sh" 130 > quest.fsm

verdict=$(t2gen check quest.fsm 2> messages) || true
measure 9 't2gen check quest.fsm > /dev/null 2>&1; [ $? -le 1 ]' > figures
printf '| spec | verdict | time | memory |\n| --- | --- | ---: | ---: |\n'
awk -v verdict="${verdict#*: }" \
    '{ printf "| 200 states, 12 flags, 5 interrupts | %s | %.3f s | %.0f MB |\n\n", verdict, $1, $2 }' figures
