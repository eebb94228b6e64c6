# Pictures are decoded and encoded by stb_image.

ROBOT_LIBS += -lstb
PACKAGES += libstb-dev
