#!/usr/bin/env bash
# Shows that qcrunch works outside the checkout: installed to a prefix and then moved, unpacked from
# the .deb, and fetched by CMake.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need g++ git pkg-config dpkg-dev file binutils
build_in "$build" all
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$build/qcrunch" gen mixed --cases 50000 -o cases.qcd
"$build/qcrunch" run cases.qcd --kernel scalar-sign -o expected.txt

counts_right() {
    "$@" cases.qcd | cmp - expected.txt
    echo "ok: ${*#"$scratch"/}"
}

use_from_cmake() {
    quietly cmake -S "$root/tests/consumer" -B "$1" "${@:2}"
    quietly cmake --build "$1" --target count count_static_cxx --parallel "$(nproc)"
    counts_right "$1/count"
    counts_right "$1/count_static_cxx"
}

quietly cmake --install "$build" --prefix "$scratch/first"
mv first prefix
counts_right prefix/bin/qcrunch run
test -s prefix/share/man/man1/qcrunch.1
use_from_cmake found -DCMAKE_PREFIX_PATH="$scratch/prefix"

libraries=$(dirname "$(find "$scratch/prefix" -name libqcrunch.a)")
read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs qcrunch)
cc "$root/examples/count.c" "${flags[@]}" -o by_pkg_config
LD_LIBRARY_PATH=$libraries counts_right ./by_pkg_config
for header in prefix/include/qcrunch/*.h; do
    c++ -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Iprefix/include -x c++ "$header"
done
foreign=$({
    nm -D --defined-only "$libraries/libqcrunch.so.0"
    nm -g --defined-only "$libraries/libqcrunch.a"
} | awk 'NF == 3 && $3 !~ /^qc_/')
[[ -z $foreign ]] || {
    echo "Symbols without the qc_ prefix: $foreign" >&2
    exit 1
}

quietly cpack --config "$build/CPackConfig.cmake" -B "$scratch/package"
dpkg-deb --field package/*.deb Depends | grep libgomp1 | grep libgmp10
dpkg-deb --extract package/*.deb unpacked
counts_right unpacked/usr/bin/qcrunch run

# A repository of the tree as it is now, committed or not.
mkdir repository
cp -r "$root"/{CMakeLists.txt,cmake,src} repository
git -C repository init --quiet --initial-branch main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@invalid commit --quiet --message test
use_from_cmake fetched -DQCRUNCH_GIT="file://$scratch/repository"
