#include "eval/network.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "board/base/bytes.h"
#include "board/base/memory.h"

int king_bucket_ancestor(int bucket, int count)
{
    static const uint8_t parents[NETWORK_MAX_KING_BUCKETS] = {0, 0, 0, 1, 1, 2, 0, 3,
                                                              3, 1, 4, 3, 8, 7, 7, 13};

    while (bucket >= count)
        bucket = parents[bucket];
    return bucket;
}

int king_bucket_of(Square king, int king_buckets)
{
    /* Files a to d, from the first rank up. The most useful splits have the lowest numbers. */
    static const uint8_t finest[RANKS][FILES / 2] = {
        {6, 0, 2, 5},   {9, 1, 4, 10},  {3, 3, 8, 8},     {11, 11, 12, 12},
        {7, 7, 14, 14}, {7, 7, 14, 14}, {13, 13, 15, 15}, {13, 13, 15, 15}};

    return king_bucket_ancestor(finest[square_rank(king)][square_file(king) % 4], king_buckets);
}

bool shape_check(NetworkShape shape, Error *error)
{
    if (shape.feature_units < 0 || shape.feature_units % WIDTH_STEP != 0 ||
        shape.feature_units > int_min(shape.width, NETWORK_MAX_FEATURE_UNITS))
        return error_set(
            error,
            "a network's feature units are a multiple of %d up to %d, and no more than its width",
            WIDTH_STEP, NETWORK_MAX_FEATURE_UNITS);
    if (shape.width >= WIDTH_STEP && shape.width <= NETWORK_MAX_WIDTH &&
        shape.width % WIDTH_STEP == 0 && shape.output_buckets >= 1 &&
        shape.output_buckets <= NETWORK_MAX_OUTPUT_BUCKETS && shape.king_buckets >= 1 &&
        shape.king_buckets <= NETWORK_MAX_KING_BUCKETS)
        return true;
    return error_set(error,
                     "a network's width is a multiple of %d up to %d, with 1 to %d output buckets "
                     "and 1 to %d king buckets",
                     WIDTH_STEP, NETWORK_MAX_WIDTH, NETWORK_MAX_OUTPUT_BUCKETS,
                     NETWORK_MAX_KING_BUCKETS);
}

static size_t weight_bytes(NetworkShape shape)
{
    return shape_weights(shape) * sizeof(int16_t);
}

Network *network_create(NetworkShape shape, Error *error)
{
    if (!shape_check(shape, error))
        return NULL;

    Network *network = malloc(sizeof *network);
    int16_t *weights = memory_allocate_aligned(weight_bytes(shape));

    if (!network || !weights) {
        free(network);
        memory_free_aligned(weights);
        error_set(error, "out of memory");
        return NULL;
    }
    *network = (Network){.shape = shape, .wdl = {{100, 100}, {100, 100}}, .weights = weights};
    for (Square king = 0; king < SQUARES; king++)
        network->king_bucket[king] = (uint8_t)king_bucket_of(king, shape.king_buckets);
    return network;
}

void network_destroy(Network *network)
{
    if (network)
        memory_free_aligned(network->weights);
    free(network);
}

uint32_t network_id(const Network *network)
{
    return bytes_crc32(network->weights, weight_bytes(network->shape)) | 1;
}

NetworkText network_describe(const Network *network)
{
    NetworkText out;
    NetworkShape shape = network->shape;
    NetworkTotals totals = network->totals;
    int length =
        snprintf(out.text, sizeof out.text, "width %d buckets %d king-buckets %d feature-units %d",
                 shape.width, shape.output_buckets, shape.king_buckets, shape.feature_units);

    if (totals.positions > 0)
        snprintf(out.text + length, sizeof out.text - (size_t)length,
                 " positions %" PRId64 " games %" PRId64 " core-hours %.2f", totals.positions,
                 totals.games, totals_core_hours(totals));
    return out;
}
