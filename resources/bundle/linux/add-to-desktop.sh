#!/bin/sh
# Adds Fourfold to this user's application menu and lets it open .fourfold files. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/256x256/apps"

program=$(printf '%s' "$here/fourfold" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{
  grep -v '^Exec=' "$here/fourfold.desktop"
  printf 'Exec="%s" %%f\n' "$program"
} > "$data/applications/fourfold.desktop"
cat "$here/fourfold.xml" > "$data/mime/packages/fourfold.xml"
cat "$here/fourfold.png" > "$data/icons/hicolor/256x256/apps/fourfold.png"

if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Fourfold is in your application menu."
