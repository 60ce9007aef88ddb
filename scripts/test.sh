#!/usr/bin/env bash
# Builds qcrunch and runs its tests, then runs them again under ASan and UBSan.
# Arguments go to ctest: scripts/test.sh -R kernels
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need g++ libbenchmark-dev libcmocka-dev libsimde-dev libopenmpi-dev openmpi-bin qemu-user hyperfine \
    python3 python3-matplotlib python3-numpy python3-xxhash

for sanitize in OFF ON; do
    directory=$build optimisation=-O3
    [[ $sanitize == OFF ]] || directory=$build/sanitized optimisation=-O1 # which builds much sooner
    build_in "$directory" all -DQCRUNCH_TESTS=ON -DQCRUNCH_BENCH=ON -DQCRUNCH_SANITIZE=$sanitize \
        -DCMAKE_C_FLAGS_RELEASE="$optimisation -DNDEBUG"
    (cd "$directory" && ctest --output-on-failure --no-tests=error --parallel "$(nproc)" "$@")
done
