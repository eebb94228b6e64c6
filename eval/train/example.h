/* Training positions and their labels: 32 bytes each. */
#pragma once

#include "board/base/random.h"
#include "eval/samples.h"

/*
 * Turns scores into expected points. It is about what self-play's results show, so that learning
 * from them does not stretch the scores away from the search's margins.
 */
enum { SCORE_PER_LOGIT = 240 };

enum { NO_HALF_POINTS = 3 }; /* The game was cut short. */

/* A quiet position, turned so that White is to move. */
typedef struct Example {
    Bitboard occupied;
    uint8_t pieces[MAX_SIDE_PIECES]; /* Four bits each, in the order of their squares. */
    int16_t score;
    uint16_t td_return;  /* The points that the mover can expect, in 1/UINT16_MAX. */
    uint8_t half_points; /* What the mover got from the game: 0, 1, 2 or NO_HALF_POINTS. */
    uint8_t material;
    uint8_t king[COLORS];
} Example;

/* Start from {0}, and free() the items. */
typedef struct Examples {
    Example *items;
    size_t count, capacity;
} Examples;

/* The TD return, blended with the game's result if there is one. */
float example_target(const Example *example, float result_share);

/* What `mover` got from a game, as an Example holds it. */
int example_half_points(Result result, Color mover);

/* The labels are left at zero. */
Example example_of(const Position *position);

/* Fills in where the pieces stand, and nothing else of the position. */
void example_place_pieces(const Example *example, Position *position);

/*
 * Labels a game's positions and returns how many it wrote, at most one for each ply. It leaves out
 * those in check, whose best move captures or promotes, or that the engine needs no network for.
 * A TD(lambda) return takes the share `td_lambda` from the next ply's return, and the rest from
 * the position's own score, so that it learns from what the searches went on to find.
 */
int examples_from_game(Example *out, const SampleGame *game, double td_lambda);

/* The same, added to a list. False if there is no memory. */
bool examples_add_game(Examples *examples, const SampleGame *game, double td_lambda);

void examples_shuffle(Example *items, size_t count, Random *random);
