#include "robot/sim/renderer.h"
#include "robot/vision/picture_quality.h"
#include "tests/support/support.h"

enum { SEEDS = 6 };

static SceneSetup usual_setup(int seed)
{
    return scene_setup_random(geometry_of(8, 8), 480, 360, seed);
}

static Image photograph(const SceneSetup *setup)
{
    Position position = position_from(START_FEN);
    Scene scene = scene_of(&position, setup->seed);
    Renderer renderer;
    Image image;

    ck_assert(renderer_init(&renderer, setup, NULL));
    ck_assert(renderer_draw(&renderer, &image, &scene, NULL));
    renderer_release(&renderer);
    return image;
}

static PictureQuality assess(Image image, const SceneSetup *setup)
{
    Grid grid = scene_setup_grid(setup);
    PictureQuality quality = picture_quality_assess(&image, &grid);

    image_free(&image);
    return quality;
}

/* Scales the brightness left of a column. */
static Image exposed(Image image, float gain, int columns)
{
    uint8_t *bytes = (uint8_t *)image.pixels;

    for (int i = 0; i < 3 * image.width * image.height; i++) {
        if (i / 3 % image.width < columns)
            bytes[i] = int_min((int)((float)bytes[i] * gain), 255);
    }
    return image;
}

static Image blurred(Image image, int passes)
{
    uint8_t *bytes = (uint8_t *)image.pixels;
    int row = 3 * image.width;

    for (int pass = 0; pass < passes; pass++) {
        for (int i = row; i < row * (image.height - 1); i++)
            bytes[i] = (bytes[i - 3] + bytes[i + 3] + bytes[i - row] + bytes[i + row] + 2) / 4;
    }
    return image;
}

static void assert_fails(QualityCheck check, const char *advice)
{
    assert_contains(check.text, advice);
    ck_assert(!check.good);
}

START_TEST(a_usual_view_is_good)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        SceneSetup setup = usual_setup(seed);
        PictureQuality quality = assess(photograph(&setup), &setup);

        ck_assert_msg(quality.light.good && quality.angle.good && quality.focus.good,
                      "seed %d: %s; %s; %s", seed, quality.light.text, quality.angle.text,
                      quality.focus.text);
        ck_assert_float_eq_tol(quality.tilt_degrees, setup.tilt * 180 / M_PI, 4);
    }
}
END_TEST

START_TEST(bad_light_is_named)
{
    SceneSetup setup = usual_setup(1);

    assert_fails(assess(exposed(photograph(&setup), 0.15f, 480), &setup).light, "too dark");
    assert_fails(assess(exposed(photograph(&setup), 2, 480), &setup).light, "too bright");
    assert_fails(assess(exposed(photograph(&setup), 0.3f, 220), &setup).light, "shadow");
    assert_fails(assess(exposed(photograph(&setup), 6, 190), &setup).light, "glares");
}
END_TEST

START_TEST(a_bad_place_is_named)
{
    SceneSetup low = usual_setup(2), aside = low, far = low;

    low.tilt = 1;
    aside.slide = (Vec2){4, 4};
    far.height = 180;
    assert_fails(assess(photograph(&low), &low).angle, "too low");
    assert_fails(assess(photograph(&aside), &aside).angle, "out of the picture");
    assert_fails(assess(photograph(&far), &far).angle, "too small");
}
END_TEST

START_TEST(blur_is_told_from_a_misplaced_grid)
{
    SceneSetup setup = usual_setup(3), slid = setup;

    slid.slide = (Vec2){0.5f, 0.5f};
    assert_fails(assess(blurred(photograph(&setup), 20), &setup).focus, "blurred");
    assert_fails(assess(photograph(&setup), &slid).focus, "check its corners");
}
END_TEST

TEST_MAIN(a_usual_view_is_good, bad_light_is_named, a_bad_place_is_named,
          blur_is_told_from_a_misplaced_grid)
