#!/usr/bin/env bash
# Usage: check.sh PYTHON BUILD MODEL   A short run of everything that MuJoCo judges.
set -euo pipefail
python=$1 build=$2 model=$(realpath "$3")
export PYTHONDONTWRITEBYTECODE=1 OPENBLAS_NUM_THREADS=1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: compare NAME URDF TOOL_LINK SED_SCRIPT MORE
compare() {
    cp "$2" "$work/$1.urdf"
    { sed "s/my-arm.urdf/$1.urdf/; s/^tool_link = tool/tool_link = $3/; $4" robot/profiles/urdf.ini &&
        printf '%b' "$5"; } >"$work/$1.ini"
    "$python" tests/physics/kinematics.py "$build/torres-robot" "$work/$1.ini"
}

compare so101 "$model/so101_new_calib.urdf" gripper_frame_link 's/^base_mm.*/&\ntilt = 12/' ''
compare scara tests/robot/samples/scara.urdf cup '' '[lift]\nscale = 25\n'
compare seven tests/robot/samples/seven.urdf l7 's/^tool_mm = 0/tool_mm = 60/' ''

judge=("$python" tests/physics/judge.py --model "$model" --build "$build" --plies 3)
# The judge must be able to fail: the stock jaws strike the piece that this profile aims at.
sed 's/^\[tool\]/&\nfinger_mm = 1/' tests/robot/samples/so101-1.ini >"$work/stock.ini"
if "${judge[@]}" --stock-jaws --as-drawn --profile "$work/stock.ini" >"$work/said" ||
    ! grep -E "fault at ply.*(touched|toppled|dropped)" "$work/said"; then
    echo "The judge found no fault with the stock jaws." >&2
    exit 1
fi
"${judge[@]}" --start
