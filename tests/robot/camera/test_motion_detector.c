#include "robot/camera/motion_detector.h"
#include "robot/sim/renderer.h"
#include "tests/support/support.h"

enum { FRAME_MS = 250 };

START_TEST(a_frame_is_still_once_the_hand_has_stopped)
{
    Position position = position_from(START_FEN);
    SceneSetup setup = scene_setup_random(position.geometry, 480, 360, 0);
    Grid grid = scene_setup_grid(&setup);
    Scene scene = scene_of(&position, 0);
    MotionDetector detector = {0};
    Renderer renderer;
    char accepted[19] = "";

    ck_assert(renderer_init(&renderer, &setup, NULL));
    for (int frame = 0; frame + 1 < LENGTH(accepted); frame++) {
        CameraFrame taken = {.taken_ms = frame * FRAME_MS};

        scene.has_hand = frame < 6;
        scene.hand = (Vec2){2 + 0.5f * (float)frame, 3};
        ck_assert(renderer_draw(&renderer, &taken.image, &scene, NULL));
        accepted[frame] = motion_detector_is_still(&detector, &taken, &grid) ? 'x' : '.';
        image_free(&taken.image);
    }
    ck_assert_str_eq(accepted, ".........x.......x");
    renderer_release(&renderer);
}
END_TEST

TEST_MAIN(a_frame_is_still_once_the_hand_has_stopped)
