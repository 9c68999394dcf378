#!/bin/bash
# ./test.sh [CTEST_ARGS]: installs what is missing, builds everything and runs the tests.
# `./test.sh -R tools` runs one test program.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"

scripts/install-packages run test
scripts/build all -DCLGL_BUILD_TESTS=ON
exec ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
