#include <stdlib.h>

#include "board/base/bytes.h"
#include "board/base/memory.h"
#include "eval/choice.h"
#include "eval/evaluator.h"
#include "eval/network_file.h"
#include "tests/support/support.h"

#define STORED "tests/eval/stored/version-1.net"

START_TEST(a_stored_network_of_version_1_still_opens_and_scores_the_same)
{
    Network *network = network_load(STORED, NULL);
    Evaluator *evaluator = memory_allocate_aligned(sizeof *evaluator);
    Position position = position_from(KIWIPETE_FEN);

    ck_assert(network && shapes_equal(network->shape, (NetworkShape){32, 2, 1, 0}));
    evaluator_start(evaluator, &position, network);
    ck_assert_int_eq(evaluator_score(evaluator, &position), 239);
    memory_free_aligned(evaluator);
    network_destroy(network);
}
END_TEST

START_TEST(the_largest_network_reads_back_with_its_totals)
{
    NetworkShape shape = LARGEST_NETWORK_SHAPE;
    Network *network = network_create(shape, NULL);
    Path path = scratch_path("copy.net");

    for (int row = 0; row < shape_rows(shape); row++)
        network_row(network, row)[row % shape.width] = (int16_t)(row % 255 - 127);
    network_feature_row(network, POSITIONAL_FEATURES - 1)[shape.feature_units - 1] =
        weight_pair(3, -4);
    network->output_biases[7] = -5;
    network->totals = (NetworkTotals){5000000000, 40000000, 360000000};
    ck_assert(network_save(network, path.text, NULL));

    Network *copy = network_load(path.text, NULL);

    ck_assert(copy && network_id(copy) == network_id(network) && copy->output_biases[7] == -5);
    ck_assert_str_eq(network_describe(copy).text,
                     "width 2048 buckets 8 king-buckets 16 feature-units 256 positions 5000000000 "
                     "games 40000000 core-hours 100.00");
    network_destroy(copy);
    network_destroy(network);
}
END_TEST

START_TEST(any_flipped_bit_or_missing_tail_is_refused)
{
    size_t size = 0;
    uint8_t *bytes = file_read_all(STORED, 1 << 20, &size, NULL);

    for (size_t at = 0; at < size; at += at < 40 ? 1 : 997) {
        bytes[at] ^= 4;
        ck_assert_ptr_null(network_parse(bytes, size, NULL));
        bytes[at] ^= 4;
        ck_assert_ptr_null(network_parse(bytes, at, NULL));
    }
    free(bytes);
}
END_TEST

START_TEST(a_weight_that_would_overflow_the_kernels_is_refused)
{
    Network *network = network_create((NetworkShape){32, 1, 1, 0}, NULL);
    size_t size = 0;
    uint8_t *bytes = file_read_all(STORED, 1 << 20, &size, NULL);
    uint8_t *cursor = bytes + size - 4 - 2 * 4 - 2;

    network_row(network, shape_rows(network->shape) - 1)[31] = MAX_OUTPUT_WEIGHT + 1;
    ck_assert(!network_save(network, scratch_path("heavy.net").text, NULL));

    bytes_put(&cursor, MAX_OUTPUT_WEIGHT + 1, 2);
    cursor = bytes + size - 4;
    bytes_put(&cursor, bytes_crc32(bytes, size - 4), 4);
    ck_assert_ptr_null(network_parse(bytes, size, NULL));
    free(bytes);
    network_destroy(network);
}
END_TEST

START_TEST(a_refused_file_leaves_the_old_choice)
{
    NetworkChoice choice = {0};
    Error error;

    ck_assert(network_choose(&choice, STORED, &error));
    ck_assert(!network_choose(&choice, "Makefile", &error));
    ck_assert_str_eq(error.message, "Makefile: not a Torres network");
    ck_assert_int_eq(choice.network->shape.width, 32);
    ck_assert(network_choose(&choice, "classical", &error) && !choice.network);
}
END_TEST

TEST_MAIN(a_stored_network_of_version_1_still_opens_and_scores_the_same,
          the_largest_network_reads_back_with_its_totals,
          any_flipped_bit_or_missing_tail_is_refused,
          a_weight_that_would_overflow_the_kernels_is_refused, a_refused_file_leaves_the_old_choice)
