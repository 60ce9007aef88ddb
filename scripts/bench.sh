#!/usr/bin/env bash
# Measures this machine, and writes results/<cpu>.json with a report beside it. See --help.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

if [[ " $* " != *" --help "* && " $* " != *" -h "* ]]; then
    need g++ libbenchmark-dev hyperfine python3 python3-matplotlib
    build_in "$build" all -DQCRUNCH_BENCH=ON -DQCRUNCH_TESTS=OFF -DQCRUNCH_SANITIZE=OFF
fi
exec "$python" -B "$root/scripts/record.py" --build "$build" "$@"
