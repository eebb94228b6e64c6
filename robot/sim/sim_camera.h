/* The simulator's own view of its table, with the arm in it. */
#pragma once

#include <stdatomic.h>

#include "robot/camera/camera.h"
#include "robot/sim/scene.h"
#include "robot/sim/scene_setup.h"
#include "robot/sim/table.h"

/* What there is to see, and from where. Several cameras may share it. */
typedef struct SimView {
    const SimTable *table;
    SceneSetup setup;
    Rgb arm_color;
    atomic_int hand; /* The square that a hand hovers over, or NO_SQUARE. Any thread may set it. */
    Rod forearm;     /* Of someone who reaches in; its radius is 0 if nobody does. */
} SimView;

/*
 * The seed picks the board, the set, the light, the arm's colour, and a place for the camera from
 * which the resting arm hides no square. The table must outlive the view.
 */
void sim_view_init(SimView *view, const SimTable *table, uint64_t seed);

/*
 * Its pictures are 640x480, divided by `shrink`. With a `speed` of 0 it never waits, and each frame
 * is a second after the last. Otherwise it gives five frames a second, and at higher speeds
 * they come sooner and seem further apart.
 */
Camera *sim_camera_open(const SimView *view, int shrink, int speed, Error *error);
