#include "robot/profile/layout.h"

#include <stdio.h>

Point layout_board_point(const Layout *layout, double file, double rank)
{
    const Point *corners = layout->corners;
    double along = file / (layout->files - 1);

    return point_between(point_between(corners[CORNER_A1], corners[CORNER_H1], along),
                         point_between(corners[CORNER_A8], corners[CORNER_H8], along),
                         rank / (layout->ranks - 1));
}

Point layout_point(const Layout *layout, Spot spot)
{
    if (spot >= SQUARES)
        return layout->slots[spot - SQUARES];
    return layout_board_point(layout, square_file(spot), square_rank(spot));
}

double layout_square_mm(const Layout *layout)
{
    const Point *corners = layout->corners;

    return fmin(point_distance(corners[CORNER_A1], corners[CORNER_H1]) / (layout->files - 1),
                point_distance(corners[CORNER_A1], corners[CORNER_A8]) / (layout->ranks - 1));
}

Spot layout_spot_at(const Layout *layout, Point point)
{
    Spot nearest = NO_SPOT;
    double least = layout_square_mm(layout) / 2;

    for (Spot spot = 0; spot < SPOTS; spot++) {
        if (!layout_has_spot(layout, spot))
            continue;

        double distance = point_distance_across(layout_point(layout, spot), point);

        if (distance < least) {
            least = distance;
            nearest = spot;
        }
    }
    return nearest;
}

SpotName spot_name(Spot spot)
{
    SpotName name;

    if (spot < SQUARES)
        snprintf(name.text, sizeof name.text, "%s", square_name(spot).text);
    else
        snprintf(name.text, sizeof name.text, "slot %d", spot - SQUARES + 1);
    return name;
}
