#!/usr/bin/env bash
# Usage: physics.sh BUILD SHARED   The robot's kinematics and a few moves, judged by MuJoCo.
set -euo pipefail
make -s physics-check MODEL="$2/data/so101"
