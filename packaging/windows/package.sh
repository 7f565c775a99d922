# The zip, which needs no administrator. Sourced by packaging/build, in Git Bash. Untested: it has never run on Windows.
# WINDOWS_CERTIFICATE is the SHA-1 thumbprint of a code-signing certificate; WINDOWS_TIMESTAMP_URL its issuer's service.
echo win-console=true >"$work/console.properties"
image --name "Driftscope window" --icon packaging/windows/driftscope.ico --add-launcher "driftscope=$work/console.properties"
mv "$work/image/Driftscope window" "$work/image/Driftscope"

if [ -n "${WINDOWS_CERTIFICATE:-}" ]; then
  chmod +w "$work/image/Driftscope/"*.exe
  signtool sign -sha1 "$WINDOWS_CERTIFICATE" -fd SHA256 -tr "$WINDOWS_TIMESTAMP_URL" -td SHA256 "$work/image/Driftscope/"*.exe
fi
tool jar cfM "$out/driftscope-$version-windows-x86_64.zip" -C "$work/image" Driftscope
