#include "search/time_manager.h"

#include <math.h>

#include "search/params.h"

enum { ONLY_MOVE_US = 20000 };

#define LONGEST_MS ((int64_t)1 << 40)

static int64_t to_us(int64_t duration_ms)
{
    return int64_min(int64_max(duration_ms, 0), LONGEST_MS) * 1000;
}

static int moves_to_share_among(const Limits *limits)
{
    if (limits->moves_to_go > 0)
        return int_min(limits->moves_to_go, TIME_HORIZON_MOVES - 1) + 1;
    return limits->increment_ms > 0 ? TIME_HORIZON_MOVES : TIME_SUDDEN_DEATH_MOVES;
}

static TimeManager share_of_clock(const Limits *limits)
{
    /* The increment arrives only after the move, so it never raises the ceiling. */
    int64_t usable_us = int64_max(to_us(limits->time_ms) - to_us(limits->overhead_ms), 0);
    int64_t ceiling_us = usable_us * TIME_MAX_PERCENT / 100;
    int64_t income_us = to_us(limits->increment_ms) - to_us(limits->overhead_ms) / 2;
    int moves = moves_to_share_among(limits);
    int64_t reserve_us =
        int64_min(usable_us / 2, TIME_RESERVE_OVERHEADS * to_us(limits->overhead_ms));
    int64_t share_us =
        int64_max((usable_us - reserve_us) / moves + income_us * 3 / 4, usable_us / moves / 3);

    if (limits->will_ponder)
        share_us += share_us / 4;
    return (TimeManager){int64_min(share_us, ceiling_us),
                         int64_min(share_us * TIME_HARD_FACTOR, ceiling_us)};
}

TimeManager time_manager_for(const Limits *limits)
{
    TimeManager time_manager =
        limits->on_clock ? share_of_clock(limits) : (TimeManager){INT64_MAX, INT64_MAX};

    if (limits->movetime_ms > 0) {
        int64_t given_us = to_us(limits->movetime_ms);

        time_manager.hard_us = int64_min(
            time_manager.hard_us, given_us - int64_min(to_us(limits->overhead_ms), given_us / 4));
    }
    return time_manager;
}

double quick_search_effort(const SearchStability *stability)
{
    double for_effort = 1.35 - 0.75 * stability->best_move_share;
    double for_stability = stability->stable_iterations > 0 ? 0.78 : 1.8;
    double for_trend = 0.98 + 0.01 * int_clamp(stability->score_drop, -20, 100);

    return for_effort * for_stability * for_trend;
}

bool time_manager_allows_iteration(const TimeManager *time_manager,
                                   const SearchStability *stability, int64_t elapsed_us)
{
    if (time_manager->soft_us == INT64_MAX)
        return elapsed_us < time_manager->hard_us;
    if (stability->mate_is_sure || (stability->only_move && elapsed_us > ONLY_MOVE_US))
        return false;

    double for_effort = 2.2 - TIME_BEST_MOVE_SHARE / 100.0 * stability->best_move_share;
    double for_stability =
        1.25 - TIME_STABLE_ITERATION / 100.0 * int_min(stability->stable_iterations, 8);
    double for_trend = fmin(fmax(1 + TIME_SCORE_DROP / 1e4 * stability->score_drop, 0.85), 1.8);
    double for_last_move =
        1 + TIME_DROP_SINCE_LAST_MOVE / 1e4 * int_clamp(stability->drop_since_last_move, -50, 120);
    double for_phase = 1.1 - TIME_PER_PIECE / 1e3 * int_clamp(stability->pieces - 17, 0, 15);
    double effort = for_effort * for_stability * for_trend * for_last_move * for_phase;

    return (double)elapsed_us <
               TIME_SOFT_PERCENT / 100.0 * (double)time_manager->soft_us * effort &&
           elapsed_us < time_manager->hard_us;
}
