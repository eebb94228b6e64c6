#include "robot/sim/scene_setup.h"

#include "board/base/random.h"
#include "robot/vision/numbers.h"

typedef struct Palette {
    Rgb dark, light, white, black, border, table;
} Palette;

static const Palette palettes[] = {
    {{140, 95, 60}, {225, 205, 165}, {225, 190, 130}, {55, 35, 28}, {95, 62, 40}, {170, 170, 175}},
    {{60, 115, 80},
     {228, 228, 210},
     {235, 228, 205},
     {32, 32, 34},
     {228, 228, 210},
     {150, 110, 70}},
    {{45, 45, 48}, {220, 220, 222}, {215, 165, 95}, {110, 50, 35}, {220, 220, 222}, {90, 95, 110}},
    {{125, 140, 170},
     {215, 215, 220},
     {240, 235, 220},
     {45, 42, 45},
     {60, 60, 70},
     {200, 190, 170}},
};

static float between(Random *random, float low, float high)
{
    return blend(low, high, (float)random_unit(random));
}

SceneSetup scene_setup_random(const Geometry *geometry, int width, int height, uint64_t seed)
{
    Random random = random_stream(seed, 0);
    const Palette *palette = &palettes[random_below(&random, LENGTH(palettes))];
    int wrong_way_round = random_below(&random, 4) == 0;
    SceneSetup setup = {.width = width,
                        .height = height,
                        .files = geometry->files,
                        .ranks = geometry->ranks,
                        .pieces = {palette->white, palette->black},
                        .border = palette->border,
                        .table = palette->table,
                        .seed = seed};

    setup.squares[wrong_way_round] = palette->dark;
    setup.squares[!wrong_way_round] = palette->light;
    setup.tilt = between(&random, 0, (float)M_PI / 6);
    setup.turn = (float)random_below(&random, 4) * (float)M_PI_2;
    setup.turn += between(&random, -0.12f, 0.12f);
    setup.distance = between(&random, 13, 20);
    setup.shadow.x = between(&random, -0.4f, 0.4f);
    setup.shadow.y = between(&random, -0.4f, 0.4f);
    setup.noise = between(&random, 2, 6);
    return setup;
}

Projected scene_setup_project(const SceneSetup *setup, Vec2 on_board, float height)
{
    const float squares_in_view = 11.5f;
    float x = on_board.x + setup->slide.x - (float)setup->files / 2;
    float y = on_board.y + setup->slide.y - (float)setup->ranks / 2;
    float right = x * cosf(setup->turn) - y * sinf(setup->turn);
    float away = x * sinf(setup->turn) + y * cosf(setup->turn);
    float up = away * cosf(setup->tilt) + height * sinf(setup->tilt);
    float depth = setup->distance + away * sinf(setup->tilt) - height * cosf(setup->tilt);
    float scale = (float)setup->height / squares_in_view * setup->distance / float_max(depth, 1);

    return (Projected){
        {(float)setup->width / 2 + right * scale, (float)setup->height / 2 - up * scale}, scale};
}

Grid scene_setup_grid(const SceneSetup *setup)
{
    Vec2 corners[GRID_CORNERS] = {{0, 0},
                                  vec2_at(setup->files, 0),
                                  vec2_at(setup->files, setup->ranks),
                                  vec2_at(0, setup->ranks)};
    Grid grid = {0};

    for (int i = 0; i < GRID_CORNERS; i++)
        corners[i] = scene_setup_project(setup, corners[i], 0).at;
    grid_from_corners(&grid, setup->files, setup->ranks, corners);
    return grid;
}
