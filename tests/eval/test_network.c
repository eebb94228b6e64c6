#include <stdlib.h>

#include "board/base/memory.h"
#include "eval/choice.h"
#include "eval/evaluator.h"
#include "tests/support/support.h"

#define STORED "tests/eval/stored/version-1.net"

START_TEST(a_stored_network_of_version_1_still_opens_and_scores_the_same)
{
    Network *network = network_load(STORED, NULL);
    Evaluator *evaluator = memory_allocate_aligned(sizeof *evaluator);
    Position position = position_from(KIWIPETE_FEN);

    ck_assert(network && network->width == 32 && network->buckets == 2);
    evaluator_start(evaluator, &position, network);
    ck_assert_int_eq(evaluator_score(evaluator, &position), 239);
    memory_free_aligned(evaluator);
    network_destroy(network);
}
END_TEST

START_TEST(saving_gives_back_the_same_bytes)
{
    Network *network = network_load(STORED, NULL);
    Path path = scratch_path("copy.net");
    size_t size = 0, copy_size = 0;

    ck_assert(network_save(network, path.text, NULL));

    uint8_t *bytes = file_read_all(STORED, 1 << 20, &size, NULL);
    uint8_t *copy = file_read_all(path.text, 1 << 20, &copy_size, NULL);

    ck_assert(size == copy_size && memcmp(bytes, copy, size) == 0);
    free(bytes);
    free(copy);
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
    Network *network = network_create(32, 1, NULL);
    Path path = scratch_path("heavy.net");

    network->output_weights[63] = MAX_OUTPUT_WEIGHT + 1;
    ck_assert(network_save(network, path.text, NULL));
    ck_assert_ptr_null(network_load(path.text, NULL));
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
    ck_assert_int_eq(choice.network->width, 32);
    ck_assert(network_choose(&choice, "classical", &error) && !choice.network);
}
END_TEST

TEST_MAIN(a_stored_network_of_version_1_still_opens_and_scores_the_same,
          saving_gives_back_the_same_bytes, any_flipped_bit_or_missing_tail_is_refused,
          a_weight_that_would_overflow_the_kernels_is_refused, a_refused_file_leaves_the_old_choice)
