#include "robot/game/board_coordinates.h"

static Vec2 across(Point from, Point to)
{
    return (Vec2){(float)(to.x - from.x), (float)(to.y - from.y)};
}

Vec2 board_coordinates(const Layout *layout, Point point)
{
    Point origin = layout_board_point(layout, -0.5, -0.5);
    Vec2 file = across(origin, layout_board_point(layout, 0.5, -0.5));
    Vec2 rank = across(origin, layout_board_point(layout, -0.5, 0.5));
    Vec2 offset = across(origin, point);
    float area = vec2_cross(file, rank);

    return (Vec2){vec2_cross(offset, rank) / area, vec2_cross(file, offset) / area};
}
