#!/bin/sh
# Writes the manual page: the template $1, with what the program $2 says of each of its commands.
set -eu

describe_commands() {
    for command in $("$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
        "$1" "$command" --help | sed -E '
            s/\\/\\e/g; s/-/\\-/g; s/^[.'\'']/\\\&&/; t escaped; :escaped
            s/^Usage: (.*)/.SS \1/; t
            s/^$/.PP/; t
            s/^  (\\-\\-[^ ]+)( [^ a-z]+)? +/.TP\n\\fB\1\\fI\2\\fR\n/; t
            s/^ +(.*)/.EX\n\1\n.EE/'
    done
}

sed "s/@VERSION@/$("$2" --version)/; /^@COMMANDS@$/,\$d" "$1"
describe_commands "$2"
sed '1,/^@COMMANDS@$/d' "$1"
