#include "search/time_manager.h"
#include "tests/support/support.h"

START_TEST(no_move_may_use_the_whole_clock_whatever_the_increment)
{
    static const int64_t times[] = {-50, 0, 1, 11, 300, 60000, INT64_MAX};

    for (int i = 0; i < LENGTH(times) * LENGTH(times) * 3; i++) {
        Limits limits = {.on_clock = true,
                         .time_ms = times[i % LENGTH(times)],
                         .increment_ms = times[i / LENGTH(times) % LENGTH(times)],
                         .moves_to_go = i / LENGTH(times) / LENGTH(times),
                         .overhead_ms = 10};
        TimeManager time_manager = time_manager_for(&limits);

        ck_assert(time_manager.soft_us >= 0 && time_manager.soft_us <= time_manager.hard_us);
        ck_assert(time_manager.hard_us == 0 || time_manager.hard_us / 1000 < limits.time_ms - 10);
    }
}
END_TEST

START_TEST(a_long_game_on_a_small_increment_keeps_a_cushion)
{
    Limits limits = {.on_clock = true, .time_ms = 1000, .increment_ms = 10, .overhead_ms = 10};

    for (int move = 0; move < 500; move++)
        limits.time_ms += limits.increment_ms - (time_manager_for(&limits).soft_us + 999) / 1000;
    ck_assert_int_gt(limits.time_ms - time_manager_for(&limits).hard_us / 1000, 200);
}
END_TEST

START_TEST(fewer_moves_to_go_get_more_time)
{
    Limits last = {.on_clock = true, .time_ms = 10000, .moves_to_go = 1};
    Limits many = {.on_clock = true, .time_ms = 10000, .moves_to_go = 40};

    ck_assert_int_ge(time_manager_for(&last).soft_us, 4000000);
    ck_assert_int_le(time_manager_for(&many).soft_us, 600000);
}
END_TEST

START_TEST(a_clock_that_is_never_topped_up_is_spent_more_slowly)
{
    Limits sudden_death = {.on_clock = true, .time_ms = 60000};
    Limits increment = {.on_clock = true, .time_ms = 60000, .increment_ms = 1};
    Limits periods = {.on_clock = true, .time_ms = 60000, .moves_to_go = 40};

    ck_assert_int_lt(time_manager_for(&sudden_death).soft_us,
                     time_manager_for(&increment).soft_us * 3 / 4);
    ck_assert_int_lt(time_manager_for(&sudden_death).soft_us,
                     time_manager_for(&periods).soft_us * 3 / 4);
}
END_TEST

START_TEST(an_unsettled_search_may_go_on_where_a_settled_one_stops)
{
    TimeManager time_manager = {1000000, 5000000};

    ck_assert(!time_manager_allows_iteration(
        &time_manager, &(SearchStability){.stable_iterations = 9, .best_move_share = 0.95},
        1000000));
    ck_assert(time_manager_allows_iteration(
        &time_manager, &(SearchStability){.best_move_share = 0.3, .score_drop = 50}, 1000000));
}
END_TEST

static int64_t last_iteration_start_us(SearchStability stability)
{
    TimeManager time_manager = {1000000, 5000000};
    int64_t elapsed_us = 0;

    while (time_manager_allows_iteration(&time_manager, &stability, elapsed_us))
        elapsed_us += 1000;
    return elapsed_us;
}

START_TEST(a_full_board_gets_less_time_and_a_worsening_game_more)
{
    SearchStability usual = {.stable_iterations = 5, .best_move_share = 0.6, .pieces = 20};
    SearchStability full = usual, worse = usual, mating = usual;

    full.pieces = SQUARES;
    worse.drop_since_last_move = 60;
    mating.drop_since_last_move = -30000;
    ck_assert_int_lt(last_iteration_start_us(full), last_iteration_start_us(usual));
    ck_assert_int_gt(last_iteration_start_us(full), last_iteration_start_us(usual) / 2);
    ck_assert_int_gt(last_iteration_start_us(worse), last_iteration_start_us(usual));
    ck_assert_int_gt(last_iteration_start_us(mating), last_iteration_start_us(usual) / 2);
}
END_TEST

START_TEST(a_quick_search_moves_nodes_from_settled_positions_to_unsettled_ones)
{
    SearchStability settled = {.stable_iterations = 1, .best_move_share = 0.8};
    SearchStability changed = {.best_move_share = 0.8};
    SearchStability dropped = {.stable_iterations = 1, .best_move_share = 0.8, .score_drop = 30000};

    ck_assert_double_lt(quick_search_effort(&settled), 1);
    ck_assert_double_gt(quick_search_effort(&changed), 1);
    ck_assert_double_gt(quick_search_effort(&dropped), 1);
    ck_assert_double_lt(quick_search_effort(&dropped), 2);
}
END_TEST

TEST_MAIN(a_quick_search_moves_nodes_from_settled_positions_to_unsettled_ones,
          a_full_board_gets_less_time_and_a_worsening_game_more,
          no_move_may_use_the_whole_clock_whatever_the_increment,
          a_long_game_on_a_small_increment_keeps_a_cushion, fewer_moves_to_go_get_more_time,
          a_clock_that_is_never_topped_up_is_spent_more_slowly,
          an_unsettled_search_may_go_on_where_a_settled_one_stops)
