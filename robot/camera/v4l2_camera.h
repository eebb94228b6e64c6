/* A Video4Linux2 webcam that streams Motion JPEG or YUYV. */
#pragma once

#include "robot/camera/camera.h"

/* Asks for 800x600 and takes the nearest that the device has. The path must outlive the camera. */
Camera *v4l2_camera_open(const char *device, Error *error);

/* Fills an image of the frame's size from Y0 U Y1 V bytes, in the limited range of BT.601. */
bool yuyv_decode(Image *image, const uint8_t *bytes, size_t size, size_t row_bytes, Error *error);
