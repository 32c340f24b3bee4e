#!/bin/sh
# Writes constraints.txt from pyproject.toml. Pass --upgrade, or -P NAME, to move versions forward.
# --no-config keeps the pins of what only pip installs: see override-dependencies.
cd "$(dirname "$0")/.." || exit
exec uv pip compile pyproject.toml --group test --group wheels --universal \
    --no-header --no-annotate --no-config --quiet --output-file constraints.txt "$@"
