# libcurl fetches streams and snapshots.

ROBOT_LIBS += -lcurl
PACKAGES += libcurl4-openssl-dev
