# libjpeg-turbo decodes JPEG; stb_image decodes PNG, and encodes both.

ROBOT_LIBS += -lturbojpeg -lstb
PACKAGES += libturbojpeg0-dev libstb-dev
