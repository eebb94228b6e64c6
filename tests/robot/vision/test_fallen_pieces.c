#include "robot/sim/renderer.h"
#include "robot/vision/fallen_pieces.h"
#include "robot/vision/move_detector.h"
#include "tests/support/support.h"

static Bitboard fallen_in(MoveDetector *detector, Renderer *renderer, const Scene *scene)
{
    Image image;

    ck_assert(renderer_draw(renderer, &image, scene, NULL));
    ck_assert(move_detector_analyze(detector, &image, NULL));
    image_free(&image);
    return fallen_pieces(move_detector_evidence(detector), move_detector_position(detector));
}

START_TEST(a_fallen_piece_is_found_and_nudged_ones_are_not)
{
    Position position = position_from("r2qk2r/ppp2ppp/2n5/3p4/3P4/2N5/PPP2PPP/R2QK2R w - - 0 1");
    int found = 0;

    for (uint64_t seed = 0; seed < 4; seed++) {
        SceneSetup setup = scene_setup_random(position.geometry, 480, 360, seed);
        BoardHints hints = {.has_grid = true, .grid = scene_setup_grid(&setup)};
        Scene scene = scene_of(&position, 0), nudged = scene_of(&position, 1);
        ScenePiece *piece = &scene.pieces[10 + seed];
        Bitboard square = square_bit(square_at((int)piece->at.x, (int)piece->at.y));
        Renderer renderer;
        Image image;

        ck_assert(renderer_init(&renderer, &setup, NULL));
        ck_assert(renderer_draw(&renderer, &image, &scene, NULL));

        MoveDetector *detector = move_detector_create(&image, &position, &hints, NULL);

        ck_assert_uint_eq(fallen_in(detector, &renderer, &nudged), 0);
        piece->fallen = true;
        found += fallen_in(detector, &renderer, &scene) == square;
        image_free(&image);
        move_detector_destroy(detector);
        renderer_release(&renderer);
    }
    ck_assert_int_ge(found, 3);
}
END_TEST

TEST_MAIN(a_fallen_piece_is_found_and_nudged_ones_are_not)
