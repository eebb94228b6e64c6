/* Takes out changes of exposure, white balance and soft shadow between two views. */
#pragma once

#include "robot/vision/rectified_view.h"

/* Relights `view` as `model` is lit. Most of any few neighbouring squares must be unchanged. */
void illumination_match(RectifiedView *view, const RectifiedView *model);
