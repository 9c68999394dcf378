#!/bin/bash
# ./run.sh [ARGS]: installs what is missing, builds the demo and runs `build/bin/clgl ARGS`.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")

"$root/scripts/install-packages" run
"$root/scripts/build" clgl_app
exec "$root/build/bin/clgl" "$@"
