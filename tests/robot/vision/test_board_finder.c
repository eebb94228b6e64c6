#include "robot/sim/renderer.h"
#include "robot/vision/board_finder.h"
#include "robot/vision/orientation.h"
#include "tests/support/support.h"

static Image photograph(const SceneSetup *setup, const Position *position)
{
    Scene scene = position ? scene_of(position, setup->seed) : (Scene){0};
    Renderer renderer;
    Image image;

    ck_assert(renderer_init(&renderer, setup, NULL));
    ck_assert(renderer_draw(&renderer, &image, &scene, NULL));
    renderer_release(&renderer);
    return image;
}

static void assert_not_found(Image image, int ranks, const char *reason)
{
    Grid grid;
    Error error;

    ck_assert(!board_finder_locate(&grid, &image, geometry_of(8, ranks), &error));
    assert_contains(error.message, reason);
    image_free(&image);
}

START_TEST(the_board_is_found_and_a1_follows_the_pieces)
{
    const char *fens[] = {START_FEN, variant_start_fen(VARIANT_SMALL), KIWIPETE_FEN,
                          "8/5k2/8/2p5/8/1P6/8/R3K3 w - - 0 1"};

    for (int seed = 0; seed < 12; seed++) {
        Position position = position_from(fens[seed % LENGTH(fens)]);
        SceneSetup setup = scene_setup_random(position.geometry, 480, 360, seed);

        setup.turn = 0.55f * (float)seed;
        setup.distance += 4;

        Image image = photograph(&setup, &position);
        Grid truth = scene_setup_grid(&setup);
        Grid grid;
        Error error;

        ck_assert_msg(board_finder_locate(&grid, &image, position.geometry, &error), "seed %d: %s",
                      seed, error.message);
        ck_assert(orientation_choose(&grid, &image, &position));
        ck_assert_float_lt(grid_shift(&truth, &grid), 0.08f);
        image_free(&image);
    }
}
END_TEST

START_TEST(whites_side_is_told_in_an_unknown_position)
{
    Position position = position_from("8/1p3pk1/2nr2p1/p2p3p/3P4/1PN1RP2/P4KPP/8 w - - 0 1");

    for (int seed = 0; seed < 8; seed++) {
        SceneSetup setup = scene_setup_random(position.geometry, 480, 360, seed);
        Image image = photograph(&setup, &position);
        Grid truth = scene_setup_grid(&setup);
        Grid grid = truth;

        for (int turn = 0; turn < seed % 4; turn++)
            grid = grid_turned(&grid);
        ck_assert_msg(orientation_guess(&grid, &image), "seed %d", seed);
        ck_assert_float_lt(grid_shift(&truth, &grid), 0.01f);
        image_free(&image);
    }
}
END_TEST

START_TEST(an_empty_board_has_no_orientation)
{
    Position position = position_from(START_FEN);
    SceneSetup setup = scene_setup_random(position.geometry, 480, 360, 1);
    Image image = photograph(&setup, NULL);
    Grid grid;

    ck_assert(board_finder_locate(&grid, &image, position.geometry, NULL));
    ck_assert(!orientation_choose(&grid, &image, &position));
    ck_assert(!orientation_guess(&grid, &image));
    image_free(&image);
}
END_TEST

START_TEST(a_failure_says_what_was_seen)
{
    SceneSetup whole = scene_setup_random(geometry_of(8, 8), 480, 360, 2);
    SceneSetup small = scene_setup_random(geometry_of(8, 6), 480, 360, 2);
    Random random = {1};
    Image noise;

    assert_not_found(photograph(&whole, NULL), 6, "more squares");
    assert_not_found(photograph(&small, NULL), 8, "too few squares");
    whole.turn = 0;
    whole.slide.y = -3;
    assert_not_found(photograph(&whole, NULL), 8, "no 8x8 board");
    ck_assert(image_allocate(&noise, 320, 240, NULL));
    for (int i = 0; i < 320 * 240; i++)
        noise.pixels[i].green = random_below(&random, 256);
    assert_not_found(noise, 8, "no chequered pattern");
}
END_TEST

START_TEST(corners_must_go_round_the_board)
{
    const char *bad[] = {"0,0 1,1", "0,80 80,80 0,0 80,0", "0,0 1,1 2,2 3,3", "nan,0 9,0 9,9 0,9",
                         "0,9 9,9 9,0 0,0 5"};
    Grid grid;

    ck_assert(grid_parse(&grid, geometry_of(8, 6), "10,70 90,70 90,10 10,10", NULL));

    Vec2 c2 = homography_apply(&grid.to_picture, square_centre(square_at(2, 1)));

    ck_assert_float_eq_tol(c2.x, 35, 0.01);
    ck_assert_float_eq_tol(c2.y, 55, 0.01);
    for (int i = 0; i < LENGTH(bad); i++)
        ck_assert_msg(!grid_parse(&grid, geometry_of(8, 8), bad[i], NULL), "%s", bad[i]);
}
END_TEST

TEST_MAIN(the_board_is_found_and_a1_follows_the_pieces, whites_side_is_told_in_an_unknown_position,
          an_empty_board_has_no_orientation, a_failure_says_what_was_seen,
          corners_must_go_round_the_board)
