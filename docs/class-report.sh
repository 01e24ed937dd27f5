#!/bin/sh
# Makes docs/class-report.png: the example Yacht programs, and copies of one with faults put in.
# Needs chromium. Set JUDGE to use a judge that is already built.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -R tests/class/yacht "$work/class"
faulty() {
    mkdir "$work/class/$1"
    sed "$2" tests/class/yacht/plain/assn2.py >"$work/class/$1/assn2.py"
}
straight='s/return 15$/return 0/'
bonus='s/>= 63/> 63/'
faulty 학생-1 "$straight"
faulty bonus-at-63 "$bonus"
faulty both-faults "$straight; $bonus"
faulty broken-pause "$straight; s/print(\"\\\\nGame paused/prnt(\"/"
faulty colon-missing 's/^def main():/def main()/'
faulty colon-twice 's/^def main():/def main()::/'

${JUDGE:-cargo run --release --} grade yacht "$work/class" --out "$work/report"

# Chromium will not start as root with its sandbox on.
set --
[ "$(id -u)" -ne 0 ] || set -- --no-sandbox
chromium "$@" --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --hide-scrollbars \
    --user-data-dir="$work/profile" --window-size=1100,1010 \
    --screenshot=docs/class-report.png "$work/report/index.html"
