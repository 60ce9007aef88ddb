#!/usr/bin/env bash
# Builds qcrunch, generates a dataset, and crunches it with the scalar baseline and the best kernel.
# Usage: scripts/demo.sh [WORKLOAD [CASES]]
set -euo pipefail
export LC_ALL=C
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

if [[ ${1:-} == -* ]]; then
    sed -n '2,3s/^# //p' "$0"
    exit
fi
cases=(--cases 4000000)
(($# == 0)) || cases=(${2:+--cases "$2"})
workload=${1:-chess}

# shellcheck disable=SC2119 # the demo needs nothing beyond what any build does
need
build_in "$build" qcrunch
qcrunch=$build/qcrunch
scratch=$(mktemp -d "$build/demo.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

field() {
    sed -E "s/.*\"$1\": \"?([^\",}]*).*/\1/"
}

# summarise KERNEL ENCODING
summarise() {
    "$qcrunch" run --summary --kernel "$1" "$scratch/$2.qcd"
}

echo "Generating the '$workload' workload in both encodings"
for encoding in packed plain; do
    "$qcrunch" gen "$workload" "${cases[@]}" --encoding $encoding -o "$scratch/$encoding.qcd"
done

echo "Finding the baseline: the fastest scalar kernel, on the encoding that suits it"
for kernel in $("$qcrunch" kernels | awk '/^scalar-/ {print $1}'); do
    for encoding in packed plain packed plain; do
        echo "$(summarise "$kernel" $encoding | field cases_per_second) $kernel $encoding"
    done
done >"$scratch/scalars"
read -r _ baseline baseline_encoding <<<"$(sort -rn "$scratch/scalars")"
best=$("$qcrunch" kernels | awk '$2 == "default" {print $1}')

"$qcrunch" run --kernel "$baseline" "$scratch/$baseline_encoding.qcd" -o "$scratch/baseline.txt"
"$qcrunch" run --kernel "$best" "$scratch/packed.qcd" -o "$scratch/best.txt"
cmp "$scratch/baseline.txt" "$scratch/best.txt"

for _ in 1 2 3 4 5; do
    summarise "$baseline" "$baseline_encoding" >>"$scratch/baseline.json"
    summarise "$best" packed >>"$scratch/best.json"
done

median() {
    field "$1" <"$scratch/$2.json" | sort -n | sed -n 3p
}

# row NAME KERNEL ENCODING
row() {
    printf '%-9s %-18s %-7s %13s cases/s   digest %s\n' \
        "$@" "$(median cases_per_second "$1")" "$(median digest "$1")"
}

echo
row baseline "$baseline" "$baseline_encoding"
row best "$best" packed
echo
echo "All $(median cases best) answers agree."
awk -v best="$(median cases_per_second best)" -v baseline="$(median cases_per_second baseline)" \
    -v threads="$(median threads best)" 'BEGIN {
        if (baseline > 0)
            printf "Speed-up: %.1fx on %d thread(s), reading and checksums included (medians of 5).\n",
                best / baseline, threads
    }'
echo "Next: ${qcrunch#"$PWD"/} --help"
