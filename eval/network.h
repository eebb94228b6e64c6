/*
 * The network: 768 piece-square inputs, one hidden layer computed from each side's point of view,
 * a squared clipped ReLU, and one output, whose weights depend on the number of men. Weights are
 * 16-bit integers. docs/formats.md gives the file layout.
 */
#pragma once

#include "board/position.h"
#include "eval/wdl.h"

enum {
    NETWORK_INPUTS = PIECES * SQUARES,
    NETWORK_WIDTH_STEP = 32,
    NETWORK_MAX_WIDTH = 1024,
    NETWORK_MAX_BUCKETS = 8,

    HIDDEN_ONE = 255,        /* 1.0 in the hidden layer, and so where it clips. */
    OUTPUT_ONE = 64,         /* 1.0 as an output weight. */
    MAX_OUTPUT_WEIGHT = 127, /* Times HIDDEN_ONE, it still fits 16 bits. */
    SCORE_PER_LOGIT = 400
};

typedef struct Network {
    int width, buckets;
    WdlModel wdl;
    int16_t *input_weights;  /* [NETWORK_INPUTS][width] */
    int16_t *hidden_biases;  /* [width] */
    int16_t *output_weights; /* [buckets][mover's half, then the opponent's][width] */
    int32_t output_biases[NETWORK_MAX_BUCKETS]; /* 1.0 is HIDDEN_ONE * OUTPUT_ONE. */
} Network;

/* All weights zero. Fails on a shape that is out of range. */
Network *network_create(int width, int buckets, Error *error);
void network_destroy(Network *network);

Network *network_parse(const uint8_t *bytes, size_t size, Error *error);
Network *network_load(const char *path, Error *error);
bool network_save(const Network *network, const char *path, Error *error);

/* The network in the binary, shared by all threads. NULL only in a build that embeds none. */
const Network *network_embedded(void);

/*
 * Each side sees itself at the bottom with its king on files a to d. The view is what to
 * exclusive-or a square with to see it that way.
 */
static inline int network_view(const Position *position, Color viewer)
{
    return (viewer == BLACK ? 56 : 0) |
           (square_file(king_square(position, viewer)) > FILE_D ? 7 : 0);
}

static inline int network_input(Color viewer, int view, Piece piece, Square square)
{
    return (piece ^ viewer) * SQUARES + (square ^ view);
}

static inline int network_bucket(int men, int buckets)
{
    return (men - 1) * buckets / (2 * MAX_MEN);
}
