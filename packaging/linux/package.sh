# The portable archive and the .deb. Sourced by packaging/build.
image --name driftscope --icon "$icon"
app=$work/image/driftscope
# The script takes the place of jpackage's launcher, which cannot keep a class-data archive for each user.
install -m 755 packaging/linux/driftscope "$app/bin/driftscope"
install -m 644 packaging/start.sh packaging/linux/driftscope.desktop "$app/lib"
echo "$version-$(date +%s)" >"$app/lib/build"
DRIFTSCOPE_HOME=$work/home "$app/bin/driftscope" completion >"$app/lib/completion.bash"

tar -C "$work/image" --owner 0 --group 0 -czf "$out/driftscope-$version-linux-$(uname -m).tar.gz" driftscope
tool jpackage --type deb --dest "$out" --name driftscope --app-image "$app" --license-file LICENSE "${about[@]}" \
  --resource-dir packaging/linux/debian --linux-app-category database \
  --linux-package-deps 'libgtk-3-0 | libgtk-3-0t64, libxtst6'
