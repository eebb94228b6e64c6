/* Tells a new shadow from a new object, by its penumbra: no object is blurrier than the board. */
#pragma once

#include "robot/vision/rectified_view.h"

/*
 * 1 where the views differ with no sharp outline nearby: a shadow has come or gone, or else this is
 * the middle of something large. They must be lit alike.
 */
void shadow_mark(PixelMap *shadow, const RectifiedView *before, const RectifiedView *now);
