#!/usr/bin/env bash
# Fuzzes each parser with libFuzzer, ASan and UBSan. tests/fuzz/NAME.c starts from the files in
# tests/fuzz/seeds/NAME/, or runs once for each directory in there.
# Usage: scripts/fuzz.sh [SECONDS [SEED [NAME]]]    (for each run; default 1 and 1, and every NAME)
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

build_with_clang fuzzers
cd "$clang_build"
export seconds=${1:-1} seed=${2:-1} seeds=$root/tests/fuzz/seeds

list_runs() {
    local source name parts
    for source in "$root"/tests/fuzz/${1:-*}.c; do
        name=$(basename "$source" .c)
        parts=$(find -L "$seeds/$name" -mindepth 1 -maxdepth 1 -type d -printf "$name/%f\n" | sort)
        echo "${parts:-$name}"
    done
}

fuzz() {
    mkdir -p "corpus/$1"
    quietly "tests/fuzz_${1%/*}" -max_total_time="$seconds" -seed="$seed" -timeout=30 \
        -artifact_prefix="$PWD/" "corpus/$1" "$seeds/$1" && echo "$1: nothing found in $seconds s"
}

export -f fuzz quietly
list_runs "${3:-}" | xargs -P "$(nproc)" -I {} bash -c 'fuzz "$@"' - {}
