/*
 * The network (NNUE): 768 piece-square inputs for each king bucket, one hidden layer computed from
 * each side's perspective, a squared clipped ReLU, and one output, whose weights depend on the
 * number of pieces. The first hidden units may also take positional features.
 * Weights are 16-bit integers. docs/formats.md gives the file layout.
 */
#pragma once

#include "board/position.h"
#include "eval/features.h"
#include "eval/simd/kernels.h"
#include "eval/wdl.h"

enum {
    NETWORK_INPUTS = PIECES * SQUARES, /* In each king bucket. */
    NETWORK_MAX_WIDTH = 2048,
    NETWORK_MAX_OUTPUT_BUCKETS = 8,
    NETWORK_MAX_KING_BUCKETS = 16,
    NETWORK_MAX_FEATURE_UNITS = 256,

    OUTPUT_ONE = 64,       /* 1.0 as an output weight. */
    SCORE_PER_OUTPUT = 400 /* The score for an output of 1.0. */
};

typedef struct NetworkShape {
    int width, output_buckets, king_buckets;
    int feature_units; /* So many of the hidden units take the positional features too. */
} NetworkShape;

#define LARGEST_NETWORK_SHAPE                                                                \
    ((NetworkShape){NETWORK_MAX_WIDTH, NETWORK_MAX_OUTPUT_BUCKETS, NETWORK_MAX_KING_BUCKETS, \
                    NETWORK_MAX_FEATURE_UNITS})

/*
 * The weights form rows of `width` numbers: one for each input, one of hidden biases, and two for
 * each output bucket, the mover's first. Then comes a row of `feature_units` weight pairs for each
 * feature.
 */
static inline int shape_bias_row(NetworkShape shape)
{
    return shape.king_buckets * NETWORK_INPUTS;
}

static inline int shape_output_row(NetworkShape shape, int output_bucket)
{
    return shape_bias_row(shape) + 1 + 2 * output_bucket;
}

static inline int shape_rows(NetworkShape shape)
{
    return shape_output_row(shape, shape.output_buckets);
}

static inline size_t shape_weights(NetworkShape shape)
{
    return (size_t)shape_rows(shape) * (size_t)shape.width +
           POSITIONAL_FEATURES * (size_t)shape.feature_units;
}

static inline bool shapes_equal(NetworkShape a, NetworkShape b)
{
    return a.width == b.width && a.output_buckets == b.output_buckets &&
           a.king_buckets == b.king_buckets && a.feature_units == b.feature_units;
}

bool shape_check(NetworkShape shape, Error *error);

/* All the self-play and the processor time behind a network. Zeros if that is not known. */
typedef struct NetworkTotals {
    int64_t positions, games, core_ms;
} NetworkTotals;

static inline double totals_core_hours(NetworkTotals totals)
{
    return (double)totals.core_ms / 3.6e6;
}

typedef struct Network {
    NetworkShape shape;
    WdlModel wdl;
    NetworkTotals totals;
    int16_t *weights;                                  /* [shape_weights()] */
    int32_t output_biases[NETWORK_MAX_OUTPUT_BUCKETS]; /* 1.0 is HIDDEN_ONE * OUTPUT_ONE. */
    uint8_t king_bucket[SQUARES];                      /* By the king's oriented square. */
} Network;

/* All weights zero. Fails on a shape that is out of range. */
Network *network_create(NetworkShape shape, Error *error);
void network_destroy(Network *network);

static inline int16_t *network_row(const Network *network, int row)
{
    return &network->weights[(ptrdiff_t)row * network->shape.width];
}

static inline int16_t *network_feature_row(const Network *network, int feature)
{
    return network_row(network, shape_rows(network->shape)) +
           (ptrdiff_t)feature * network->shape.feature_units;
}

/* A checksum of the weights, which tells networks apart. Never 0. */
uint32_t network_id(const Network *network);

typedef struct NetworkText {
    char text[160];
} NetworkText;

/* Its shape, and its totals if it has any. */
NetworkText network_describe(const Network *network);

/*
 * Each side sees itself at the bottom with its king on files a to d. The orientation is what to
 * exclusive-or a square with to see it that way.
 */
static inline int network_orientation(Square king, Color perspective)
{
    return (perspective == BLACK ? 56 : 0) | (square_file(king) > FILE_D ? 7 : 0);
}

/* The input within a king bucket. */
static inline int network_input(Color perspective, int orientation, Piece piece, Square square)
{
    return (piece ^ perspective) * SQUARES + (square ^ orientation);
}

static inline int network_output_bucket(int pieces, int output_buckets)
{
    return (int_min(pieces, 2 * MAX_SIDE_PIECES) - 1) * output_buckets / (2 * MAX_SIDE_PIECES);
}

/* The bucket of an oriented king square, in a network that has `king_buckets` of them. */
int king_bucket_of(Square king, int king_buckets);

/* Each king bucket is split off an earlier one: this gives its ancestor among the first `count`. */
int king_bucket_ancestor(int bucket, int count);
