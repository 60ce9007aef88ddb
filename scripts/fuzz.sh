#!/usr/bin/env bash
# Fuzzes each parser with libFuzzer, ASan and UBSan.
# Usage: scripts/fuzz.sh [SECONDS [SEED]]    (for each parser; default 3 and 1)
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need clang libomp-dev libclang-rt-dev libcmocka-dev
build_in "$build" qcrunch
CC=clang build_in "$build/fuzz" fuzzers -DQCRUNCH_FUZZ=ON -DQCRUNCH_SANITIZE=ON \
    -DQCRUNCH_BENCH=OFF -DQCRUNCH_MPI=OFF -DCMAKE_C_FLAGS_RELEASE=-O1
cd "$build/fuzz"

mkdir -p corpus/{txt,csv,jsonl,epd,qcd,resealed}
for format in txt csv jsonl; do
    "$build/qcrunch" gen tiny --cases 12 --to $format >corpus/$format/generated
done
printf '2\r\n5 1\r\n4.0 3\t\r\n\r\n1e0 +2\r\n4 0\r\n4 4' >corpus/txt/untidy
printf 'title\nObstacles;size;r_q;c_q;x\n"5 5;4 2";5,0;4;3;"a""\nb"\n[(np.int64(1), 2)];5;4;3\n' >corpus/csv/untidy
printf '[{"x": {"y": ["\\"", null]}, "n": 5, "row": 4, "col": 3, "obstacles": []}]' >corpus/jsonl/untidy
printf '# suite\r\n3q4/8/8/8/8/8/1P6/Q3K3 w - - bm Qa8;\r\n\0' >corpus/epd/untidy
cp "$root"/datasets/golden/v1/*.qcd corpus/qcd
cp "$root"/datasets/golden/v1/*.qcd corpus/resealed

fuzz() {
    local target=fuzz_input
    [[ $1 != resealed ]] || target=fuzz_resealed
    quietly "tests/$target" -max_total_time="$2" -seed="$3" -timeout=10 "corpus/$1" &&
        echo "$1: nothing found in $2 s"
}
export -f fuzz quietly
printf '%s\n' txt csv jsonl epd qcd resealed |
    xargs -P "$(nproc)" -I {} bash -c 'fuzz "$@"' - {} "${1:-3}" "${2:-1}"
