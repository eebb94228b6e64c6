# libjpeg-turbo decodes and encodes JPEG, and stb_image PNG.

ROBOT_LIBS += -lturbojpeg -lstb
PACKAGES += libturbojpeg0-dev libstb-dev
