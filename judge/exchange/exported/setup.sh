#!/bin/bash
# Gradescope runs this once, when it builds the image.
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update
xargs apt-get install -y --no-install-recommends </autograder/source/packages.txt
