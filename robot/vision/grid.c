#include "robot/vision/grid.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/text.h"
#include "robot/vision/numbers.h"

static Vec2 corner_on_board(int files, int ranks, int index)
{
    return vec2_at(index == 1 || index == 2 ? files : 0, index >= 2 ? ranks : 0);
}

bool grid_from_corners(Grid *out, int files, int ranks, const Vec2 corners[GRID_CORNERS])
{
    Grid grid = {.files = files, .ranks = ranks};
    PointPair pairs[GRID_CORNERS];
    int turning = 0;

    for (int i = 0; i < GRID_CORNERS; i++) {
        float turn = vec2_cross(vec2_minus(corners[(i + 1) % GRID_CORNERS], corners[i]),
                                vec2_minus(corners[(i + 2) % GRID_CORNERS], corners[i]));

        turning += (turn > 0) - (turn < 0);
        pairs[i] = (PointPair){corner_on_board(files, ranks, i), corners[i]};
    }
    if (abs(turning) != GRID_CORNERS || !homography_fit(&grid.to_picture, pairs, GRID_CORNERS))
        return false;
    *out = grid;
    return true;
}

static bool read_number(float *out, const char **cursor)
{
    char *end;

    *out = strtof(*cursor, &end);
    if (end == *cursor || !(fabsf(*out) < 1e6f))
        return false;
    *cursor = end + strspn(end, " \t\r\n,;");
    return true;
}

bool grid_parse(Grid *out, const Geometry *geometry, const char *text, Error *error)
{
    Vec2 corners[GRID_CORNERS];
    bool read = true;

    for (int i = 0; read && i < GRID_CORNERS; i++)
        read = read_number(&corners[i].x, &text) && read_number(&corners[i].y, &text);
    if (!read || *text)
        return error_set(error, "the corners are a1, h1, h8 and a8 in pixels, as in "
                                "\"40,440 600,440 560,30 80,30\"");
    return grid_from_corners(out, geometry->files, geometry->ranks, corners) ||
           error_set(error, "the corners must go round the board: a1, h1, h8, a8");
}

Vec2 grid_corner(const Grid *grid, int index)
{
    return homography_apply(&grid->to_picture, corner_on_board(grid->files, grid->ranks, index));
}

Grid grid_turned(const Grid *grid)
{
    Grid turned = {.files = grid->ranks, .ranks = grid->files};

    /* The new (x, y) is the old (files - y, x). */
    for (int i = 0; i < 3; i++) {
        const double *row = grid->to_picture.m[i];

        turned.to_picture.m[i][0] = row[1];
        turned.to_picture.m[i][1] = -row[0];
        turned.to_picture.m[i][2] = row[2] + row[0] * grid->files;
    }
    return turned;
}

float grid_shift(const Grid *from, const Grid *to)
{
    Homography to_board = homography_inverse(&from->to_picture);
    float most = 0;

    for (int i = 0; i < GRID_CORNERS; i++) {
        most = float_max(most, vec2_distance(homography_apply(&to_board, grid_corner(to, i)),
                                             corner_on_board(from->files, from->ranks, i)));
    }
    return most;
}

bool grid_is_within(const Grid *grid, int width, int height)
{
    for (int i = 0; i < grid->files * grid->ranks; i++) {
        Vec2 centre = square_centre(square_at(i % grid->files, i / grid->files));
        Vec2 at = homography_apply(&grid->to_picture, centre);

        if (at.x < 0 || at.y < 0 || at.x >= (float)width || at.y >= (float)height)
            return false;
    }
    return true;
}
