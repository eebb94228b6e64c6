/* Works out how the pieces lean: first from the board's perspective, then from each move seen. */
#pragma once

#include "robot/vision/silhouette.h"

enum {
    PARALLAX_STEPS = 13,
    PARALLAX_SPREADS = 3,
    PARALLAX_CHOICES = PARALLAX_STEPS * PARALLAX_STEPS * PARALLAX_SPREADS
};

/* A running score for each of a fixed set of leans. */
typedef struct ParallaxVotes {
    float votes[PARALLAX_CHOICES];
} ParallaxVotes;

/* Favours what an ordinary lens would give, aimed at the middle of a picture of this size. */
void parallax_votes_init(ParallaxVotes *poll, const Grid *grid, int width, int height);

/* Favours the leans under which the pieces that differ cover the pixels that changed. */
void parallax_votes_add(ParallaxVotes *poll, const Position *before, const Position *after,
                        const PixelMap *changes);

Parallax parallax_votes_best(const ParallaxVotes *poll);
