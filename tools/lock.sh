#!/bin/sh
# Writes constraints.txt from pyproject.toml. Pass --upgrade, or -P NAME, to move versions forward.
cd "$(dirname "$0")/.." || exit
exec uv pip compile pyproject.toml --group test --group wheels --universal --python-version 3.11 \
    --no-header --no-annotate --quiet --output-file constraints.txt "$@"
