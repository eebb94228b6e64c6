#include "board/perft.h"
#include "tests/support/support.h"

static uint64_t leaves(const char *fen, int depth)
{
    Position position = position_from(fen);

    return perft(&position, depth);
}

START_TEST(well_known_positions_have_their_known_counts)
{
    ck_assert_uint_eq(leaves(START_FEN, 0), 1);
    ck_assert_uint_eq(leaves(START_FEN, 1), 20);
    ck_assert_uint_eq(leaves(START_FEN, 5), 4865609);
    ck_assert_uint_eq(leaves(KIWIPETE_FEN, 4), 4085603);
    ck_assert_uint_eq(leaves("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5), 674624);
    ck_assert_uint_eq(leaves("rnbqkbnr/pppppppp/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5), 508079);
}
END_TEST

START_TEST(threads_and_hashing_do_not_change_the_count)
{
    Position position = position_from(KIWIPETE_FEN);
    PerftResult result;

    ck_assert(
        perft_divide(&result, &position, 5, (PerftSettings){.threads = 3, .hash_mb = 1}, NULL));
    ck_assert_uint_eq(result.leaves, 193690690);
    ck_assert_int_eq(result.moves.count, 48);
}
END_TEST

START_TEST(a_stopped_count_is_not_reported)
{
    Position position = position_from(START_FEN);
    atomic_bool stop = true;
    PerftResult result;
    Error error;

    ck_assert(!perft_divide(&result, &position, 20, (PerftSettings){.stop = &stop}, &error));
    assert_contains(error.message, "stopped");
}
END_TEST

TEST_MAIN(well_known_positions_have_their_known_counts, threads_and_hashing_do_not_change_the_count,
          a_stopped_count_is_not_reported)
