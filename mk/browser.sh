#!/bin/sh
# Prints the path of "chromium" or "firefox" for the tests: $CHROMIUM or $FIREFOX, or else the first that is installed.
# Chromium's headless shell comes first, because it opens a page in less than half the time of the full browser.
case $1 in
chromium) set -- "${CHROMIUM:-chromium-headless-shell}" chromium chromium-browser google-chrome ;;
firefox) set -- "${FIREFOX:-firefox-esr}" firefox ;;
esac
for name in "$@"; do
    command -v "$name" && exit
done
exit 1
