#!/usr/bin/env bash
# Builds qcrunch and runs its tests, then runs them again under ASan and UBSan.
# Arguments go to ctest: scripts/test.sh -R kernels
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need g++ libbenchmark-dev libcmocka-dev qemu-user hyperfine \
    python3 python3-matplotlib python3-numpy python3-xxhash

for sanitize in OFF ON; do
    directory=$build
    [[ $sanitize == OFF ]] || directory=$build/sanitized
    build_in "$directory" all -DQCRUNCH_TESTS=ON -DQCRUNCH_BENCH=ON -DQCRUNCH_SANITIZE=$sanitize
    (cd "$directory" && ctest --output-on-failure --no-tests=error --parallel "$(nproc)" "$@")
done
