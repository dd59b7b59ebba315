#!/bin/sh
# shows_odd_text.sh SVG: fails unless the picture of odd_text.fsm has each of its strings as written.
shown=$(sed -e 's/<[^>]*>//g' -e 's/&lt;/</g; s/&gt;/>/g; s/&quot;/"/g; s/&#45;/-/g' \
    -e 's/&#91;/[/g; s/&#93;/]/g; s/&#34;/"/g; s/&#60;/</g; s/&#62;/>/g; s/&#38;/\&amp;/g' \
    -e 's/&amp;/\&/g' "$1")
grep -o 'style(".*")' "${0%/*}/odd_text.fsm" | while read -r text; do
    case $shown in
    *"$text"*) ;;
    *)
        printf '%s does not show %s\n' "$1" "$text"
        exit 1
        ;;
    esac
done
