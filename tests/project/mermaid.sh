#!/bin/sh
# mermaid.sh BUILD: fails unless Mermaid draws the examples' diagrams, and shows odd text as it is.
set -eu
folder=$1/nested/mermaid
mkdir -p "$folder"
[ -x "$folder/node_modules/.bin/mmdc" ] ||
    npm install --prefix "$folder" --silent --ignore-scripts @mermaid-js/mermaid-cli@11 puppeteer@23

# Chromium's sandbox does not start for root.
flags='"--disable-background-networking", "--disable-component-update"'
[ "$(id -u)" -ne 0 ] || flags="$flags, \"--no-sandbox\""
printf '{"executablePath": "%s", "args": [%s]}\n' "$(command -v chromium)" "$flags" \
    > "$folder/browser.json"

# One page of all the diagrams needs only one start of the browser. The odd text comes first.
# Each diagram takes a browser tab, so two of the mistakes stand for all that have a red cycle.
for spec in tests/emit/diagrams/odd_text.fsm tests/emit/diagrams/kinds.fsm specs/mistakes/busy_loop.fsm \
    specs/mistakes/instant_retry.fsm $(find specs -name '*.fsm' ! -path '*/mistakes/*' | sort); do
    grep -q '^machine' "$spec" || continue
    printf '# %s\n```mermaid\n' "$spec"
    "$1/t2gen" graph --format mermaid "$spec" 2> /dev/null || [ $? -eq 1 ]
    echo '```'
done > "$folder/specs.md"
"$folder/node_modules/.bin/mmdc" --quiet -p "$folder/browser.json" -i "$folder/specs.md" \
    -o "$folder/drawn.md"

sh tests/emit/diagrams/shows_odd_text.sh "$folder/drawn-1.svg"
echo "Mermaid drew $(grep -c '^# ' "$folder/specs.md") diagrams: see $folder/drawn.md"
