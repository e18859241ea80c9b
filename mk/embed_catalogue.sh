#!/bin/sh
# Writes the C source of CATALOGUE. Each argument is the folder of an entry, such as catalogue/02-astar.
set -eu

echo '#include "server/grading/catalogue.h"'
echo 'const CatalogueEntry CATALOGUE[] = {'
for folder in "$@"; do
    name=${folder##*/}
    if ! echo "$name" | grep -qE '^[0-9]{2}-[a-z0-9][a-z0-9-]*$'; then
        echo "$folder: name it with two digits, a dash, and then small letters, digits and dashes." >&2
        exit 1
    fi
    printf '{"%s"\n' "${name#*-}"
    for file in assignment.json handout.md starter.py; do
        [ -s "$folder/$file" ] || { echo "$folder needs $file." >&2; exit 1; }
        echo ','
        od -An -v -tx1 "$folder/$file" | sed 's/ /\\x/g; s/.*/"&"/'
    done
    echo '},'
done
echo '{0}};'
