#!/usr/bin/env bash
# Builds the Python package's wheel, installs it in an environment of its own, and checks it there.
# The environment comes from conda-forge if micromamba is here, and otherwise from pip.
# QCRUNCH_PYTHON_ENV names one that is already made. The package is installed into it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

environment=${QCRUNCH_PYTHON_ENV:-$build/python/environment}
packages=(numpy pandas pyarrow polars distributed numba mypy scikit-build-core)

make_environment() {
    echo "Making a Python environment in ${environment#"$PWD"/}"
    rm -rf "$environment"
    if command -v micromamba >/dev/null; then
        quietly micromamba create --yes --prefix "$environment" --override-channels \
            --channel conda-forge python=3.12 pip python-duckdb dask-core "${packages[@]}"
    else
        local maker=venv # which Debian ships in two halves
        "$python" -c 'import ensurepip' 2>/dev/null || { maker=virtualenv && need python3-virtualenv; }
        [[ -e $("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] ||
            need libpython3-dev
        quietly "$python" -m "$maker" "$environment"
        quietly "$environment/bin/pip" install duckdb "dask[dataframe]" "${packages[@]}"
    fi
    touch "$environment/complete"
}

pip_offline() {
    quietly "$environment/bin/python" -m pip "$1" --no-index --no-deps --no-build-isolation "${@:2}"
}

# run_main_job PYTHON_PATH: as a user would, from outside the checkout.
run_main_job() {
    PYTHONPATH=$1 "$environment/bin/python" - "$1" "$root/datasets/sample.csv" <<'PYTHON'
import sys
import qcrunch

assert qcrunch.__file__.startswith(sys.argv[1]), qcrunch.__file__
assert qcrunch.count(sys.argv[2]).tolist() == [10, 9, 217367]
PYTHON
}

need git binutils clang-tidy
[[ -n ${QCRUNCH_PYTHON_ENV:-} || -e $environment/complete ]] || make_environment
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PYTHONDONTWRITEBYTECODE=1

echo "Building the wheel"
pip_offline wheel --wheel-dir wheel --config-settings build-dir="$build/python/wheel" \
    --config-settings cmake.define.QCRUNCH_WERROR=ON "$root"
pip_offline install --force-reinstall wheel/qcrunch-*-cp311-abi3-*.whl
module=$("$environment/bin/python" -c 'import qcrunch._core as core; print(core.__file__)')
if readelf --dynamic "$module" | grep NEEDED | grep -vE 'lib(c|m|gomp|omp|pthread)\.so|ld-linux'; then
    echo "The wheel needs more than libc and OpenMP" >&2
    exit 1
fi

echo "Running the tests"
"$environment/bin/python" -m unittest discover --start-directory "$root/python/tests"

echo "Checking the types and the extension"
quietly "$environment/bin/python" -m mypy --config-file "$root/python/mypy.ini" \
    --cache-dir "$build/python/mypy" "$root/python/src/qcrunch" "$root/python/bench"
quietly "$environment/bin/python" -m mypy.stubtest --mypy-config-file "$root/python/mypy.ini" \
    qcrunch._core
printf '%s\n' "$root"/python/extension/*.c |
    quietly xargs -d '\n' -P "$(nproc)" -n 1 clang-tidy --quiet -p "$build/python/wheel"

if git -C "$root" rev-parse HEAD >/dev/null 2>&1; then
    echo "Installing the last commit with pip install git+file://"
    # Only the route is in question here, so the compiler is spared its optimiser.
    pip_offline install --target from-git --config-settings cmake.build-type=Debug "git+file://$root"
    run_main_job "$scratch/from-git"
fi
echo "The Python package passed"
