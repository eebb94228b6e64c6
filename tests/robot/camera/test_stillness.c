#include "robot/camera/renderer.h"
#include "robot/camera/stillness.h"
#include "tests/support/support.h"

enum { FRAME_MS = 250 };

START_TEST(a_frame_is_still_once_the_hand_has_stopped)
{
    Position position = position_from(START_FEN);
    Stage stage = stage_random(position.geometry, 480, 360, 0);
    Grid grid = stage_grid(&stage);
    Scene scene = scene_of(&position, 0);
    Stillness stillness = {0};
    Renderer renderer;
    char accepted[19] = "";

    ck_assert(renderer_init(&renderer, &stage, NULL));
    for (int frame = 0; frame + 1 < LENGTH(accepted); frame++) {
        Shot shot = {.taken_ms = frame * FRAME_MS};

        scene.has_hand = frame < 6;
        scene.hand = (Vec2){2 + 0.5f * (float)frame, 3};
        ck_assert(renderer_draw(&renderer, &shot.image, &scene, NULL));
        accepted[frame] = stillness_accepts(&stillness, &shot, &grid) ? 'x' : '.';
        image_free(&shot.image);
    }
    ck_assert_str_eq(accepted, ".........x.......x");
    renderer_release(&renderer);
}
END_TEST

TEST_MAIN(a_frame_is_still_once_the_hand_has_stopped)
