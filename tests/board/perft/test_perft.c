#include "board/movegen.h"
#include "board/notation/fen.h"
#include "board/perft/breakdown.h"
#include "board/perft/last_plies.h"
#include "board/perft/perft.h"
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

static void compare_two_plies(const Position *position)
{
    uint64_t plain = 0;
    MoveList list;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        Position child;

        position_make(&child, position, list.moves[i]);
        plain += (uint64_t)movegen_count(&child);
    }
    ck_assert_msg(two_ply_counter()(position) == plain, "%s", fen_format(position).text);
}

START_TEST(the_last_two_plies_count_as_if_every_move_were_made)
{
    visit_random_positions(CASES(300), compare_two_plies);
}
END_TEST

START_TEST(a_count_beyond_64_bits_is_exact)
{
    Position position = position_from("4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    PerftResult result;
    LeafCount read = 0;

    ck_assert(perft_divide(&result, &position, 24, (PerftSettings){.hash_mb = 16}, NULL));
    ck_assert_str_eq(leaf_count_format(result.leaves).text, "61018799030976426896");
    ck_assert(leaf_count_parse(&read, word_of("61018799030976426896")) && read == result.leaves);
    ck_assert(!leaf_count_parse(&read, word_of("340282366920938463463374607431768211456")));
    ck_assert(leaf_count_add(TOO_MANY_LEAVES - 1, 5) == TOO_MANY_LEAVES);
}
END_TEST

START_TEST(the_breakdown_is_that_of_the_published_table)
{
    const Breakdown published = {{4085603, 757163, 1929, 128013, 15172, 25523, 42, 6, 43}};
    Position position = position_from(KIWIPETE_FEN);
    Breakdown counted;

    ck_assert(perft_breakdown(&counted, &position, 4, 2));
    ck_assert_mem_eq(&counted, &published, sizeof counted);
}
END_TEST

TEST_MAIN(the_last_two_plies_count_as_if_every_move_were_made, a_count_beyond_64_bits_is_exact,
          the_breakdown_is_that_of_the_published_table,
          well_known_positions_have_their_known_counts, threads_and_hashing_do_not_change_the_count,
          a_stopped_count_is_not_reported)
