#!/usr/bin/env bash
# Runs the formatters, linters and type checks. `scripts/lint.sh --fix` reformats the C first.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

need g++ libbenchmark-dev libcmocka-dev libopenmpi-dev clang clang-format clang-tidy libomp-dev shellcheck \
    python3 python3-flake8 python3-mypy python3-numpy

mapfile -t c_files < <(find . -name "build*" -type d -prune -o -path ./tests/fixtures/solutions -prune -o \
    \( -name "*.[ch]" -o -name "*.cpp" \) -print)
[[ ${1:-} != --fix ]] || clang-format -i "${c_files[@]}"
clang-format --dry-run --Werror "${c_files[@]}"
shellcheck -x scripts/*.sh .ci/run
"$python" -m flake8 scripts tests examples
"$python" -m mypy --cache-dir "$build/mypy" scripts examples

# This is also the build with the second compiler.
CC=clang CXX=clang++ build_in "$build/clang" all -DQCRUNCH_WERROR=ON -DCMAKE_C_FLAGS_RELEASE=-O1
echo "Running clang-tidy"
sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$build/clang/compile_commands.json" | sort -u |
    quietly xargs -d '\n' -P "$(nproc)" -n 1 clang-tidy --quiet -p "$build/clang"
echo "Lint is clean"
