#include "robot/camera/stage.h"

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

Stage stage_random(const Geometry *geometry, int width, int height, uint64_t seed)
{
    Random random = random_stream(seed, 0);
    const Palette *palette = &palettes[random_below(&random, LENGTH(palettes))];
    int wrong_way_round = random_below(&random, 4) == 0;
    Stage stage = {.width = width,
                   .height = height,
                   .files = geometry->files,
                   .ranks = geometry->ranks,
                   .pieces = {palette->white, palette->black},
                   .border = palette->border,
                   .table = palette->table,
                   .seed = seed};

    stage.squares[wrong_way_round] = palette->dark;
    stage.squares[!wrong_way_round] = palette->light;
    stage.tilt = between(&random, 0, (float)M_PI / 6);
    stage.turn = (float)random_below(&random, 4) * (float)M_PI_2;
    stage.turn += between(&random, -0.12f, 0.12f);
    stage.distance = between(&random, 13, 20);
    stage.shadow.x = between(&random, -0.4f, 0.4f);
    stage.shadow.y = between(&random, -0.4f, 0.4f);
    stage.noise = between(&random, 2, 6);
    return stage;
}

Projected stage_project(const Stage *stage, Vec2 on_board, float height)
{
    const float squares_in_view = 11.5f;
    float x = on_board.x + stage->slide.x - (float)stage->files / 2;
    float y = on_board.y + stage->slide.y - (float)stage->ranks / 2;
    float right = x * cosf(stage->turn) - y * sinf(stage->turn);
    float away = x * sinf(stage->turn) + y * cosf(stage->turn);
    float up = away * cosf(stage->tilt) + height * sinf(stage->tilt);
    float depth = stage->distance + away * sinf(stage->tilt) - height * cosf(stage->tilt);
    float scale = (float)stage->height / squares_in_view * stage->distance / greater(depth, 1);

    return (Projected){
        {(float)stage->width / 2 + right * scale, (float)stage->height / 2 - up * scale}, scale};
}

Grid stage_grid(const Stage *stage)
{
    Vec2 corners[GRID_CORNERS] = {{0, 0},
                                  vec2_at(stage->files, 0),
                                  vec2_at(stage->files, stage->ranks),
                                  vec2_at(0, stage->ranks)};
    Grid grid = {0};

    for (int i = 0; i < GRID_CORNERS; i++)
        corners[i] = stage_project(stage, corners[i], 0).at;
    grid_from_corners(&grid, stage->files, stage->ranks, corners);
    return grid;
}
