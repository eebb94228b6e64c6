#include "board/notation/coordinates.h"
#include "robot/sim/renderer.h"
#include "robot/vision/move_detector.h"
#include "robot/vision/pending_moves.h"
#include "tests/support/support.h"

#define SPECIALS_FEN "r3k2r/1P3ppp/2n5/3pP3/8/5N2/P4PPP/R3K2R w KQkq d6 0 1"

enum { STAGES = CASES(3) };

typedef struct Rig {
    Position position;
    Renderer renderer;
    MoveDetector *detector;
} Rig;

static Rig rig_in(SceneSetup setup, const char *fen)
{
    Rig rig = {.position = position_from(fen)};
    Scene scene = scene_of(&rig.position, 0);
    Image image;
    Error error;

    ck_assert(renderer_init(&rig.renderer, &setup, NULL));
    ck_assert(renderer_draw(&rig.renderer, &image, &scene, NULL));
    rig.detector = move_detector_create(&image, &rig.position, &(BoardHints){0}, &error);
    ck_assert_msg(rig.detector, "%s", error.message);
    image_free(&image);
    return rig;
}

static Rig rig_for(const char *fen, uint64_t seed)
{
    return rig_in(scene_setup_random(position_from(fen).geometry, 480, 360, seed), fen);
}

static void rig_release(Rig *rig)
{
    move_detector_destroy(rig->detector);
    renderer_release(&rig->renderer);
}

static Image draw(Rig *rig, Scene scene)
{
    Image image;

    ck_assert(renderer_draw(&rig->renderer, &image, &scene, NULL));
    return image;
}

static MoveReading read_image(Rig *rig, Image image)
{
    ck_assert(move_detector_analyze(rig->detector, &image, NULL));
    image_free(&image);
    return reading_of(move_detector_evidence(rig->detector), &rig->position);
}

static MoveReading show(Rig *rig, Scene scene)
{
    return read_image(rig, draw(rig, scene));
}

/* Mixes a colour into a round-ended stroke on the board, whose rim fades over `blur` squares. */
static void paint(Image *image, const Rig *rig, Vec2 from, Vec2 to, Rgb color, float cover,
                  float blur)
{
    const float radius = 0.3f;
    Grid grid = scene_setup_grid(&rig->renderer.setup);
    Homography to_board = homography_inverse(&grid.to_picture);
    Vec2 axis = vec2_minus(to, from);

    for (int i = 0; i < image->width * image->height; i++) {
        Vec2 at = homography_apply(&to_board, vec2_at(i % image->width, i / image->width));
        float along = clamped(vec2_dot(vec2_minus(at, from), axis) / vec2_dot(axis, axis), 0, 1);
        float share = cover * ramp(vec2_distance(at, vec2_along(from, axis, along)),
                                   radius + blur / 2, radius - blur / 2);
        Rgb *pixel = &image->pixels[i];

        *pixel = (Rgb){(uint8_t)blend(pixel->red, color.red, share),
                       (uint8_t)blend(pixel->green, color.green, share),
                       (uint8_t)blend(pixel->blue, color.blue, share)};
    }
}

/* Two fingers reach in from beyond the a-file, to either side of a square. */
static void pinch(Image *image, const Rig *rig, const char *square)
{
    Vec2 piece = square_centre(square_from_name(square));

    for (int side = -1; side <= 1; side += 2)
        paint(image, rig, (Vec2){-0.5f, piece.y},
              (Vec2){piece.x - 0.5f, piece.y + 0.5f * (float)side}, (Rgb){215, 130, 120}, 1, 0.02f);
}

static Position after(const Position *position, const char *move)
{
    Position next;

    position_make(&next, position, move_in(position, move));
    return next;
}

/* `shifts` is like "e1g1 d5--": pieces go from square to square, or off the board, by no rule. */
static Scene rearranged(const Position *position, const char *shifts)
{
    Piece pieces[SQUARES + 1];
    Position result;

    for (Square square = 0; square < SQUARES; square++)
        pieces[square] = piece_at(position, square);
    for (Word word = word_next(&shifts); word.length; word = word_next(&shifts)) {
        pieces[square_from_name(word.start + 2)] = pieces[square_from_name(word.start)];
        pieces[square_from_name(word.start)] = NO_PIECE;
    }
    position_clear(&result, position->geometry);
    for (Square square = 0; square < SQUARES; square++) {
        if (pieces[square] != NO_PIECE)
            position_put(&result, pieces[square], square);
    }
    return scene_of(&result, 0);
}

static void assert_reads(Rig *rig, Scene scene, const char *expected)
{
    MoveReading reading = show(rig, scene);
    ReadingText line = reading_format(&reading, false);

    ck_assert_str_eq(line.text, expected);
}

START_TEST(random_games_are_read_on_both_boards)
{
    for (int seed = 0; seed < 4; seed++) {
        Rig rig = rig_for(variant_start_fen(seed % 2 ? VARIANT_SMALL : VARIANT_CHESS), seed);
        Random random = {seed};

        for (int ply = 0; ply < 12; ply++) {
            Move move = random_legal_move(&rig.position, &random);
            Position next;

            position_make(&next, &rig.position, move);
            assert_reads(&rig, scene_of(&next, 0), coordinates_format(move, false).text);
            move_detector_accept(rig.detector, &next);
            rig.position = next;
        }
        rig_release(&rig);
    }
}
END_TEST

START_TEST(special_moves_are_read_or_asked_about)
{
    for (int seed = 0; seed < STAGES; seed++) {
        Rig rig = rig_for(SPECIALS_FEN, seed);

        assert_reads(&rig, rearranged(&rig.position, "e1g1 h1f1"), "e1g1");
        assert_reads(&rig, rearranged(&rig.position, "e1c1 a1d1"), "e1c1");
        assert_reads(&rig, rearranged(&rig.position, "e5d6 d5--"), "e5d6");
        assert_reads(&rig, rearranged(&rig.position, "e1f1"), "e1f1");
        assert_reads(&rig, rearranged(&rig.position, "h1f1"), "unsure h1f1 e1g1");
        assert_reads(&rig, rearranged(&rig.position, "b7a8"), "unsure b7a8q b7a8r b7a8b b7a8n");
        rig_release(&rig);
    }
}
END_TEST

START_TEST(half_made_and_illegal_moves_yield_no_move)
{
    const char *shifts[] = {"e1g1", "e5d6", "f3--",      "a8-- b7--",
                            "f3f5", "c6d4", "a2a4 h2h4", "a2a4 c6--"};

    for (int seed = 0; seed < STAGES; seed++) {
        Rig rig = rig_for(SPECIALS_FEN, seed);

        for (int i = 0; i < LENGTH(shifts); i++) {
            MoveReading reading = show(&rig, rearranged(&rig.position, shifts[i]));

            ck_assert_msg(reading.verdict != VERDICT_MOVE && reading.strays, "%s, seed %d",
                          shifts[i], seed);
        }
        rig_release(&rig);
    }
}
END_TEST

START_TEST(a_shadow_or_a_nudge_is_no_move_and_hides_none)
{
    for (int seed = 0; seed < STAGES; seed++) {
        Rig rig = rig_for(START_FEN, seed);
        Scene still = rearranged(&rig.position, "");
        Scene moved = rearranged(&rig.position, "g1f3");

        still.shadow_depth = moved.shadow_depth = 1;
        still.pieces[10].at.x += 0.15f;
        moved.pieces[9].at.x += 0.15f;
        assert_reads(&rig, still, "none");
        assert_reads(&rig, moved, "g1f3");
        rig_release(&rig);
    }
}
END_TEST

START_TEST(a_bumped_board_is_followed)
{
    const Vec2 slides[] = {{0.1f, 0}, {-0.5f, 0.3f}, {1, 1}};

    for (int i = 0; i < LENGTH(slides); i++) {
        Rig rig = rig_for(START_FEN, i);
        SceneSetup setup = rig.renderer.setup;

        setup.slide = slides[i];
        setup.turn += i == 1 ? 0.1f : 0;
        renderer_release(&rig.renderer);
        ck_assert(renderer_init(&rig.renderer, &setup, NULL));
        assert_reads(&rig, rearranged(&rig.position, ""), "none");
        assert_reads(&rig, rearranged(&rig.position, "e2e4"), "e2e4");
        rig_release(&rig);
    }
}
END_TEST

START_TEST(a_hand_yields_no_move_and_does_not_spoil_the_next)
{
    for (int seed = 0; seed < STAGES; seed++) {
        Rig rig = rig_for(START_FEN, seed);
        Scene scene = rearranged(&rig.position, "e2e4");
        Move plies[2];

        scene.has_hand = true;
        scene.hand = square_centre(square_from_name("c5"));
        ck_assert_int_ne(show(&rig, scene).verdict, VERDICT_MOVE);
        ck_assert_int_ne(show(&rig, rearranged(&rig.position, "e2e4 c7c5")).verdict, VERDICT_MOVE);
        ck_assert(reading_of_two_plies(plies, move_detector_evidence(rig.detector)));
        ck_assert_int_eq(plies[0], move_in(&rig.position, "e4"));

        show(&rig, scene);
        rig.position = after(&rig.position, "e4");
        ck_assert_int_eq(plies[1], move_in(&rig.position, "c5"));
        move_detector_accept(rig.detector, &rig.position);
        assert_reads(&rig, rearranged(&rig.position, "c7c5"), "c7c5");
        rig_release(&rig);
    }
}
END_TEST

START_TEST(a_shadow_on_a_leaning_piece_is_not_its_step_toward_the_camera)
{
    Rig rig = rig_for("3r2k1/p7/1p1Rn2p/2p3p1/1PP2p2/P4P2/2R4P/7K b - - 0 26", 14);
    Position stepped = after(&rig.position, "Rd7");
    Scene scene = rearranged(&rig.position, "");

    scene.has_hand = true;
    scene.hand = square_centre(square_from_name("d8"));
    ck_assert_int_eq(show(&rig, scene).verdict, VERDICT_NONE);
    ck_assert_float_lt(evidence_score(move_detector_evidence(rig.detector), &stepped).weakest,
                       0.08f);
    assert_reads(&rig, scene_of(&stepped, 0), "d8d7");
    rig_release(&rig);
}
END_TEST

START_TEST(a_soft_patch_is_a_shadow_but_a_sharp_one_is_an_object)
{
    for (int seed = 0; seed < STAGES; seed++) {
        Rig rig = rig_for(START_FEN, seed);

        for (int soft = 0; soft < 2; soft++) {
            Image image = draw(&rig, rearranged(&rig.position, "e2e4"));

            paint(&image, &rig, (Vec2){1.45f, 4.5f}, (Vec2){1.55f, 4.5f}, (Rgb){0}, 0.5f,
                  soft ? 0.5f : 0.02f);
            ck_assert_int_eq(read_image(&rig, image).verdict, soft ? VERDICT_MOVE : VERDICT_UNSURE);
        }
        rig_release(&rig);
    }
}
END_TEST

START_TEST(fingers_beside_the_piece_leave_its_move_unfinished)
{
    for (int seed = 0; seed < STAGES; seed++) {
        Rig rig = rig_for(START_FEN, seed);
        Image image = draw(&rig, rearranged(&rig.position, "b2b4"));

        pinch(&image, &rig, "b4");

        MoveReading reading = read_image(&rig, image);

        ck_assert_int_eq(reading.verdict, VERDICT_NONE);
        ck_assert_int_eq(reading.unfinished, move_in(&rig.position, "b4"));
        rig_release(&rig);
    }
}
END_TEST

START_TEST(an_unfinished_move_is_caught_up_even_after_a_doubtful_one)
{
    Rig rig = rig_for(START_FEN, 1);
    const Evidence *evidence = move_detector_evidence(rig.detector);
    const char *shifts[] = {"e2e4 h7--", "e2e4 b7b5", "e2e4 b7b5 g1f3"};
    const Verdict verdicts[] = {VERDICT_UNSURE, VERDICT_NONE, VERDICT_MOVE};
    PendingMoves pending = {0};
    MoveLine earlier;

    for (int i = 0; i < LENGTH(shifts); i++) {
        Image image = draw(&rig, rearranged(&rig.position, shifts[i]));

        if (i == 1)
            pinch(&image, &rig, "b5");
        read_image(&rig, image);
        ck_assert_int_eq(pending_moves_read(&pending, evidence, &rig.position, &earlier).verdict,
                         verdicts[i]);
    }
    ck_assert_int_eq(earlier.count, 2);
    rig_release(&rig);
}
END_TEST

START_TEST(sides_that_differ_mostly_in_hue_are_told_apart)
{
    for (int seed = 0; seed < STAGES; seed++) {
        SceneSetup setup = scene_setup_random(geometry_of(8, 8), 480, 360, seed);

        setup.pieces[WHITE] = (Rgb){190, 170, 20};
        setup.pieces[BLACK] = (Rgb){110, 110, 240};

        Rig rig = rig_in(setup, "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
        Scene recaptured = rearranged(&rig.position, "e4-- d8d5");

        assert_reads(&rig, rearranged(&rig.position, "e4d5"), "e4d5");
        ck_assert_int_ne(show(&rig, recaptured).verdict, VERDICT_MOVE);
        rig_release(&rig);
    }
}
END_TEST

START_TEST(only_the_expected_position_is_confirmed)
{
    Rig rig = rig_for(START_FEN, 4);
    Position expected = after(&rig.position, "Nf3");
    const char *shifts[] = {"g1f3", "", "g1--", "g1g3", "g1f3 a2--"};

    for (int i = 0; i < LENGTH(shifts); i++) {
        show(&rig, rearranged(&rig.position, shifts[i]));
        ck_assert_msg(reading_confirms(move_detector_evidence(rig.detector), &expected) == (i == 0),
                      "%s", shifts[i]);
    }
    show(&rig, rearranged(&rig.position, "d7d5"));
    ck_assert_uint_eq(move_detector_mismatches(rig.detector, &rig.position) & file_bits(FILE_D) &
                          rank_bits(4),
                      square_bit(square_from_name("d5")));
    rig_release(&rig);
}
END_TEST

TEST_MAIN(random_games_are_read_on_both_boards, special_moves_are_read_or_asked_about,
          half_made_and_illegal_moves_yield_no_move, a_shadow_or_a_nudge_is_no_move_and_hides_none,
          a_bumped_board_is_followed, a_hand_yields_no_move_and_does_not_spoil_the_next,
          a_shadow_on_a_leaning_piece_is_not_its_step_toward_the_camera,
          a_soft_patch_is_a_shadow_but_a_sharp_one_is_an_object,
          fingers_beside_the_piece_leave_its_move_unfinished,
          an_unfinished_move_is_caught_up_even_after_a_doubtful_one,
          sides_that_differ_mostly_in_hue_are_told_apart, only_the_expected_position_is_confirmed)
