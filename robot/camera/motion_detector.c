#include "robot/camera/motion_detector.h"

#include <string.h>

#include "robot/vision/numbers.h"

enum { PROBES = MOTION_GRID_SIDE * MOTION_GRID_SIDE, PROBE_RADIUS = 2, MOVING_PROBES = 3 };

static float level_around(const Image *image, Vec2 at)
{
    int middle_x = int_clamp((int)at.x, PROBE_RADIUS, image->width - 1 - PROBE_RADIUS);
    int middle_y = int_clamp((int)at.y, PROBE_RADIUS, image->height - 1 - PROBE_RADIUS);
    int sum = 0;
    int count = 0;

    for (int y = middle_y - PROBE_RADIUS; y <= middle_y + PROBE_RADIUS; y++) {
        for (int x = middle_x - PROBE_RADIUS; x <= middle_x + PROBE_RADIUS; x++, count += 3) {
            const Rgb *pixel = image_at(image, x, y);

            sum += pixel->red + pixel->green + pixel->blue;
        }
    }
    return (float)sum / (float)count;
}

/* Levels are shares of their mean, so that flicker and automatic exposure are not motion. */
static void probe(float levels[PROBES], const Image *image, const Grid *grid)
{
    float mean = 1;

    for (int i = 0; i < PROBES; i++) {
        Vec2 share = vec2_along((Vec2){0, 0}, vec2_at(i % MOTION_GRID_SIDE, i / MOTION_GRID_SIDE),
                                1.0f / (MOTION_GRID_SIDE - 1));
        Vec2 at = {share.x * (float)image->width, share.y * (float)image->height};

        if (grid)
            at =
                homography_apply(&grid->to_picture, (Vec2){share.x * (float)(grid->files + 2) - 1,
                                                           share.y * (float)(grid->ranks + 2) - 1});
        levels[i] = level_around(image, at);
        mean += levels[i] / PROBES;
    }
    for (int i = 0; i < PROBES; i++)
        levels[i] /= mean;
}

bool motion_detector_is_still(MotionDetector *detector, const CameraFrame *frame, const Grid *grid)
{
    const float motion = 0.15f;
    float levels[PROBES];
    int moving = 0;

    probe(levels, &frame->image, grid);
    for (int i = 0; i < PROBES; i++)
        moving += fabsf(levels[i] - detector->levels[i]) > motion;
    if (!detector->started || moving >= MOVING_PROBES) {
        detector->started = true;
        detector->due_ms = frame->taken_ms + STILL_MS;
        memcpy(detector->levels, levels, sizeof levels);
    }
    if (frame->taken_ms < detector->due_ms)
        return false;
    detector->due_ms = frame->taken_ms + STILL_REPEAT_MS;
    return true;
}
