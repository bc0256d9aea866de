#!/bin/sh
# Lists dtree-gui in this user's applications menu. Run it again after moving the folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp -f "$here/_internal/resources/icons/app.svg" "$data/icons/hicolor/scalable/apps/dtree-gui.svg"

# A desktop entry escapes a quoted argument, then the backslashes of that, and doubles each %.
program=$(printf '%s\n' "$here/dtree-gui" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/dtree-gui.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/dtree-gui.desktop"
echo "Added $data/applications/dtree-gui.desktop"
