/* A camera on the network: a Motion JPEG stream, or a snapshot that is fetched again and again. */
#pragma once

#include "robot/camera/camera.h"

/*
 * Waits for the first frame. A thread then keeps only the newest, and connects again whenever the
 * camera fails or gives no whole frame for `timeout_ms`; grab() says GRAB_LOST meanwhile, and at
 * least once. Errors name the URL's host and port alone, since any other part may hold a password.
 */
Camera *http_camera_open(const char *url, int timeout_ms, Error *error);
