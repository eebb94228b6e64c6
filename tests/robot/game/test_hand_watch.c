/* The watch on a thread of its own, as with a real camera. */
#include "board/base/clock.h"
#include "robot/game/hand_watch.h"
#include "robot/sim/scene_setup.h"
#include "tests/robot/rig.h"

typedef struct FailingCamera {
    Camera camera;
    int frames_left;
} FailingCamera;

static GrabStatus grab_until_lost(Camera *base, CameraFrame *frame, Error *error)
{
    FailingCamera *camera = (FailingCamera *)base;

    if (camera->frames_left == 0) {
        error_set(error, "unplugged");
        return GRAB_LOST;
    }
    camera->frames_left--;
    return image_allocate(&frame->image, 160, 120, error) ? GRAB_FRAME : GRAB_LOST;
}

START_TEST(a_camera_that_is_lost_halts_the_arm)
{
    Rig *rig = simulated(GANTRY);
    FailingCamera camera = {{true, grab_until_lost, NULL}, 4};
    HandWatch watch = {.camera = &camera.camera, .robot = rig->robot};
    SceneSetup setup = scene_setup_random(geometry_of(8, 8), 160, 120, 0);
    Grid grid = scene_setup_grid(&setup);
    Error error;

    assert_ok(hand_watch_prepare(&watch, &grid, 160, &error) && hand_watch_start(&watch, &error),
              error);
    while (!rig->arm->halt)
        clock_sleep_ms(1);
    ck_assert(hand_watch_stop(&watch));
    ck_assert_int_eq(watch.frames, 3);
    ck_assert_str_eq(watch.cause.message, "the camera is lost: unplugged");
    close_rig(rig);
}
END_TEST

TEST_MAIN(a_camera_that_is_lost_halts_the_arm)
