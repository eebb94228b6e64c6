/* How each square would look with nothing on it, worked out from a view with pieces. */
#pragma once

#include "robot/vision/view.h"

typedef struct Ground {
    Look looks[SQUARES];
    float grain[2]; /* How far a bare sample usually strays from its square's look, by parity. */
} Ground;

void ground_estimate(Ground *ground, const View *view);

/* How unlike its bare square a sample looks, beyond what the square's own edges account for. */
float ground_distance(const Ground *ground, const View *view, int x, int y);

/* For each sample, from 0 if it shows bare board to 1 if it clearly shows something else. */
void ground_mark_objects(Layer *objects, const Ground *ground, const View *view);

/* Midway between a square and its neighbour of the other colour: a measure of the light there. */
static inline float ground_mean_lightness(const Ground *ground, Square square)
{
    Square beside = square_file(square) ? square - 1 : square + 1;

    return (ground->looks[square].of[LIGHTNESS] + ground->looks[beside].of[LIGHTNESS]) / 2;
}
