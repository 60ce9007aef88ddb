#!/usr/bin/env bash
# Recomputes the results of Hanusa and Zaslavsky's "A q-Queens Problem. VII" (arXiv:1906.08981).
# Usage: scripts/reproduce_riders.sh [--quick]
# --quick stops at 5 pieces. QCRUNCH names a program to use instead of building one.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

case $* in
'') most=6 ;;
--quick) most=5 ;;
*)
    sed -n '2,4s/^# //p' "$0"
    [[ $1 == -h || $1 == --help ]] || exit 2
    exit
    ;;
esac

if [[ -z ${QCRUNCH:-} ]]; then
    # shellcheck disable=SC2119 # nothing beyond what any build needs
    need
    build_in "$build" qcrunch
    QCRUNCH=$build/qcrunch
fi

# A rider with r moves takes the first r of a list.
short_moves='1,0:0,1:1,1:1,-1:1,-2:2,-1:1,2:2,1:1,3:3,1:1,-3:3,-1:2,3:3,2:2,-3:3,-2'
long_moves='127,126:3,-101:88,7:45,-46:1,127:119,-2:64,81:17,-90:5,13:99,-70:126,1:31,-8:2,77'
long_moves+=':110,-127:53,59:71,-24'

# What the table must hold, by r, from q = 1. Columns 1 to 3 are the paper's, and column 4 is
# Kotesovec's for the queen. The rest was computed by a separate program.
known=('' '1 1 1 1 1 1' '1 2 6 24 120 720' '1 3 17 151 1899 31709' '1 4 36 574 14206 501552'
    '1 5 65 1659 70833' '1 6 106 3976 261888')

first_moves() {
    cut -d : -f "1-$2" <<<"$1"
}

# types PIECE Q [EXPECTED] prints t(Q), and fails if it is not the expected value.
types() {
    local count
    count=$("$QCRUNCH" riders types --piece "$1" -q "$2") || return
    if [[ $count != "${3:-$count}" ]]; then
        echo "t($2) for $1 is $count, but we expected $3" >&2
        return 1
    fi
    printf %s "$count"
}

# row TITLE PIECE EXPECTED... prints t(q) from q = 4.
row() {
    local q expected=("${@:3}")
    printf '  %-22s' "$1"
    for ((q = 4; q <= most; q++)); do
        printf ' '
        types "$2" "$q" "${expected[q - 4]}"
    done
    echo
}

echo 't(2) = r and t(3) = r(r^2 + 3r - 1)/3, for two sets of moves each:'
for r in {1..16}; do
    printf '  r = %-2d' "$r"
    for moves in "$short_moves" "$long_moves"; do
        piece=$(first_moves "$moves" "$r")
        two=$(types "$piece" 2 "$r")
        three=$(types "$piece" 3 $((r * (r * r + 3 * r - 1) / 3)))
        printf ' %6d %4d' "$two" "$three"
    done
    echo
done

printf '\nRiders with three moves agree, from q = 4:\n'
for piece in semiqueen trident trirook 1,2:2,1:1,-2 "$(first_moves "$long_moves" 3)"; do
    row "$piece" "$piece" 151 1899 31709
done

printf '\nRiders with four moves do not:\n'
row queen queen 574 14206 501552
row nightrider nightrider 576 14384 515592

printf '\nt(q) for the first r moves of %s:\n\n' "$(first_moves "$short_moves" 6)"
echo '| q | r = 1 | r = 2 | r = 3 | r = 4 | r = 5 | r = 6 |'
echo '|--:|--:|--:|--:|--:|--:|--:|'
for ((q = 1; q <= most; q++)); do
    line="| $q |"
    for r in {1..6}; do
        read -ra column <<<"${known[r]}"
        line+=" $(types "$(first_moves "$short_moves" "$r")" "$q" "${column[q - 1]:-}") |"
    done
    echo "$line"
done
printf '\nEvery known value is reproduced.\n'
