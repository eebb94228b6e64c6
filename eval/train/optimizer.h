/* AdamW, the regularisers and the weight average. Threads may work on different tiles at once. */
#pragma once

#include "eval/train/model.h"

typedef struct StepSettings {
    double rate, decay;

    /*
     * Pulls each input weight toward those of the same piece on the neighbouring squares. Like
     * weight decay it stops the model from learning games by heart, but what it falls back on for
     * a rare square is the piece's worth nearby, rather than nothing. Features have no
     * neighbours, so for them it is a further weight decay.
     */
    double smoothing;

    double averaging; /* The share by which a step moves the average; 0 leaves it alone. */

    /*
     * Units that were added to a trained network would never catch up at its low rate. So they
     * start at this one, which falls with the steps until it meets the other.
     */
    double catch_up_rate;
} StepSettings;

/*
 * One step on a tile. It uses up and zeroes the tile's part of `gradients`, and writes the new
 * weights to that of `fixed`. Both are laid out as the model's arrays; `scratch` has
 * NETWORK_INPUTS rows. The caller counts the step when every tile and the biases have had it.
 */
void optimizer_step_tile(Model *model, const StepSettings *settings, int tile, FloatRow *gradients,
                         TileRow *fixed, FloatRow *scratch);
void optimizer_step_output_biases(Model *model, const StepSettings *settings, FloatRow *gradients);

/* Rounds all the weights as the training kernels read them. */
void optimizer_round_weights(const Model *model, TileRow *fixed);
