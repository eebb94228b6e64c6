#include "search/transposition.h"
#include "tests/support/support.h"

static TranspositionTable table;
static const Key key = 0x123456789ABCDEF0;
static const Move move = 0x0123;

static ThreadPool *pool;

START_TEST(a_mate_is_stored_by_its_distance_from_the_position)
{
    tt_resize(&table, 1, pool = thread_pool_create(2, NULL), NULL);
    tt_store(&table, key, 4, (TtEntry){move, score_mate_in(9), -7, 5, BOUND_LOWER, true});

    TtEntry entry = tt_probe(&table, key, 2);

    ck_assert_int_eq(entry.score, score_mate_in(7));
    ck_assert(entry.move == move && entry.eval == -7 && entry.depth == 5 && entry.was_pv);
    tt_store(&table, key, 4, (TtEntry){move, score_mated_in(8), 0, 5, BOUND_EXACT, false});
    ck_assert_int_eq(tt_probe(&table, key, 10).score, score_mated_in(14));
}
END_TEST

START_TEST(a_fail_low_keeps_the_old_move)
{
    tt_resize(&table, 1, pool = thread_pool_create(2, NULL), NULL);
    tt_store(&table, key, 0, (TtEntry){move, 50, 0, 5, BOUND_LOWER, false});
    tt_store(&table, key, 0, (TtEntry){NO_MOVE, 10, 0, 6, BOUND_UPPER, false});

    TtEntry entry = tt_probe(&table, key, 0);

    ck_assert(entry.move == move && entry.score == 10 && entry.bound == BOUND_UPPER);
    ck_assert(tt_entry_decides(&entry, 11) && !tt_entry_decides(&entry, 10));
}
END_TEST

START_TEST(a_torn_entry_is_a_miss)
{
    tt_resize(&table, 1, pool = thread_pool_create(2, NULL), NULL);
    tt_store(&table, key, 0, (TtEntry){move, 50, 0, 5, BOUND_LOWER, false});
    tt_cluster(&table, key)->data[0] += 1 << 20;
    ck_assert_int_eq(tt_probe(&table, key, 0).bound, BOUND_NONE);
}
END_TEST

START_TEST(the_shallowest_entry_makes_way)
{
    tt_resize(&table, 1, pool = thread_pool_create(2, NULL), NULL);
    for (int i = 0; i < 4; i++)
        tt_store(&table, key + (Key)i, 0,
                 (TtEntry){move, 0, 0, i == 1 ? 2 : 9, BOUND_EXACT, false});
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(tt_probe(&table, key + (Key)i, 0).bound,
                         i == 1 ? BOUND_NONE : BOUND_EXACT);
}
END_TEST

START_TEST(a_cleared_table_stays_empty_however_often_it_is_cleared)
{
    tt_resize(&table, 1, pool = thread_pool_create(2, NULL), NULL);
    tt_store(&table, 12345, 0, (TtEntry){.move = 77, .depth = 9, .bound = BOUND_EXACT});
    ck_assert_int_eq(tt_probe(&table, 12345, 0).move, 77);

    int found = 0;

    for (int i = 0; i < 70000; i++) {
        tt_clear(&table, pool);
        found += tt_probe(&table, 12345, 0).bound != BOUND_NONE;
    }
    ck_assert_int_eq(found, 0);
}
END_TEST

TEST_MAIN(a_cleared_table_stays_empty_however_often_it_is_cleared,
          a_mate_is_stored_by_its_distance_from_the_position, a_fail_low_keeps_the_old_move,
          a_torn_entry_is_a_miss, the_shallowest_entry_makes_way)
