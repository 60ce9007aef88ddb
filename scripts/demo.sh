#!/usr/bin/env bash
# Builds qcrunch, generates a dataset, and crunches it with scalar code and with SIMD.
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

echo "Finding the best scalar kernel that checks ranges, as SIMD does, and the encoding that suits it"
for kernel in $("$qcrunch" kernels | awk '/^scalar-/ {print $1}'); do
    for encoding in packed plain packed plain; do
        echo "$(summarise "$kernel" $encoding | field cases_per_second) $kernel $encoding"
    done
done >"$scratch/scalars"
read -r _ scalar scalar_encoding <<<"$(sort -rn "$scratch/scalars")"
simd=$("$qcrunch" kernels | awk '$2 == "default" {print $1}')

steps=("scalar-branchy plain" "$scalar $scalar_encoding" "$simd plain" "$simd packed")
titles=("textbook loop" "checked scalar" "SIMD" "SIMD, packed")
for i in "${!steps[@]}"; do
    read -r kernel encoding <<<"${steps[i]}"
    "$qcrunch" run --kernel "$kernel" "$scratch/$encoding.qcd" -o "$scratch/$i.txt"
    cmp "$scratch/0.txt" "$scratch/$i.txt"
done
for _ in 1 2 3 4 5; do
    for i in "${!steps[@]}"; do
        read -r kernel encoding <<<"${steps[i]}"
        summarise "$kernel" "$encoding" >>"$scratch/$i.json"
    done
done

# median FIELD STEP
median() {
    field "$1" <"$scratch/$2.json" | sort -n | sed -n 3p
}

# gain STEP OVER_STEP
gain() {
    awk -v new="$(median cases_per_second "$1")" -v old="$(median cases_per_second "$2")" \
        'BEGIN { printf "%.1fx", (old > 0 ? new / old : 0) }'
}

echo
for i in "${!steps[@]}"; do
    printf '%-14s %-25s %13s cases/s   digest %s\n' \
        "${titles[i]}" "${steps[i]}" "$(median cases_per_second "$i")" "$(median digest "$i")"
done
echo
echo "All $(median cases 0) answers agree."
echo "Speed-ups on $(median threads 0) thread(s), reading and checksums included (medians of 5):"
echo "  SIMD on plain arrays: $(gain 2 1) the best checked scalar kernel, $(gain 2 0) the textbook loop"
echo "  the packed layout:    $(gain 3 2) on top, for $(gain 3 1) and $(gain 3 0) in all"
echo "Next: ${qcrunch#"$PWD"/} --help"
