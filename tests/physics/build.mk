# The SO-101 in MuJoCo, which only these targets need. It comes from conda-forge or its makers' package.

GAMES ?= 1
PHYSICS_PYTHON ?= build/mujoco/bin/python
PACKAGES += python3-venv

.PHONY: physics

build/mujoco/bin/python:
	if command -v micromamba >/dev/null; then \
		micromamba create -y -q -p "$$PWD/build/mujoco" -c conda-forge 'mujoco-python>=3.12,<4' pillow; \
	else \
		python3 -m venv build/mujoco && build/mujoco/bin/pip install -q 'mujoco>=3.12,<4' pillow; \
	fi || { rm -rf build/mujoco; exit 1; }

$(BUILD)/lockstep.so: tests/physics/lockstep.c
	$(CC) -D_GNU_SOURCE -O2 -Wall -Wextra -shared -fPIC -o $@ $<

physics: $(BUILD)/torres-robot $(BUILD)/torres $(BUILD)/lockstep.so $(PHYSICS_PYTHON) ## Play GAMES on the makers' SO-101 in MuJoCo (MODEL=its folder)
	@[ -n '$(MODEL)' ] || { echo "Give MODEL=DIR: Simulation/SO101 of TheRobotStudio/SO-ARM100." >&2; exit 2; }
	@PYTHONDONTWRITEBYTECODE=1 OPENBLAS_NUM_THREADS=1 $(PHYSICS_PYTHON) tests/physics/judge.py \
		--model '$(MODEL)' --build $(BUILD) --games $(GAMES) $(JUDGE)

.PHONY: physics-check

physics-check: $(BUILD)/torres-robot $(BUILD)/torres $(BUILD)/lockstep.so $(PHYSICS_PYTHON) ## Check the kinematics and a few moves in MuJoCo (MODEL=...)
	@tests/physics/check.sh $(PHYSICS_PYTHON) $(BUILD) '$(MODEL)'
