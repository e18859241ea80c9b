#!/bin/sh
# Writes the C source of EMBEDDED_FILES, or of the table that $TABLE names. web/NAME is served as /NAME, and any
# other file under its last name.
set -eu

echo '#include "server/cli/embedded.h"'
echo "const HttpFile ${TABLE:-EMBEDDED_FILES}[] = {"
for file in "$@"; do
    case $file in web/*) name=${file#web/} ;; *) name=${file##*/} ;; esac
    printf '{"/%s", (const unsigned char *)""\n' "$name"
    od -An -v -tx1 "$file" | sed 's/ /\\x/g; s/.*/"&"/'
    printf ', %s, "\\"%.16s\\""},\n' "$(wc -c <"$file")" "$(sha256sum <"$file")"
done
echo '{0}};'
