# Expat reads URDF files, and cJSON the calibration files of LeRobot.

ROBOT_LIBS += -lexpat -lcjson
PACKAGES += libexpat1-dev libcjson-dev
