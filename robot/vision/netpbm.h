/* PGM and PPM, raw or plain, of any depth. stb_image reads only some, and accepts short files. */
#pragma once

#include "robot/vision/image.h"

bool netpbm_recognises(const uint8_t *bytes, size_t size);

/* The bytes must have been recognised. */
bool netpbm_decode(Image *out, const uint8_t *bytes, size_t size, Error *error);
