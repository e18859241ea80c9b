#!/bin/sh
# Prints the path of the browser for the tests: $CHROMIUM, or else the first that is installed.
for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
    command -v "$name" && exit
done
exit 1
