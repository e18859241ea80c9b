#!/bin/sh
# Gradescope runs this once, as root, when it builds the image. Add the packages that your students may use.
set -eu
cd "$(dirname "$0")"

export DEBIAN_FRONTEND=noninteractive
apt-get update
# The last two turn the pictures into PNG.
apt-get install -y --no-install-recommends python3 python3-numpy g++ make librsvg2-bin fonts-dejavu-core

chmod +x paddock lib/ld.so
./paddock --version
g++ -std=gnu++20 -x c++ -fsyntax-only /dev/null ||
    echo 'C++ programs will not build with this old compiler. Choose Ubuntu 22.04 or later as the base image.'
cat README.txt
