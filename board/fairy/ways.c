#include "board/fairy/ways.h"

#include <assert.h>
#include <stdlib.h>

#include "board/rays.h"

WayTables way_tables;

static int common_factor(int a, int b)
{
    return b == 0 ? a : common_factor(b, a % b);
}

/* The step to the left and to the right. On a full board, a ride is a single leap. */
static Bitboard both_wings(Square from, int files, int ranks, Bitboard occupied)
{
    return ray_walk(from, files, ranks, occupied) | ray_walk(from, -files, ranks, occupied);
}

static Bitboard all_directions(Square from, Stride step, Bitboard occupied)
{
    if (step.files == 0 && step.ranks == 0)
        return 0;
    return both_wings(from, step.files, step.ranks, occupied) |
           both_wings(from, step.files, -step.ranks, occupied) |
           both_wings(from, step.ranks, step.files, occupied) |
           both_wings(from, step.ranks, -step.files, occupied);
}

static void fill_way(Way way, Color color, Square from)
{
    const Stride *steps = way_rules[way].steps;
    Bitboard occupied = way_rides(way) ? 0 : ALL_SQUARES;
    int forward = color == WHITE ? 1 : -1;

    assert(!way_rides(way) || (common_factor(steps[0].files, steps[0].ranks) == 1 &&
                               common_factor(steps[1].files, steps[1].ranks) <= 1));
    if (way_rules[way].gait == ADVANCES) {
        way_tables.advance[way][color][from] =
            both_wings(from, steps[0].files, forward * steps[0].ranks, occupied);
        way_tables.reach[way][color][from] =
            both_wings(from, steps[1].files, forward * steps[1].ranks, occupied);
    } else {
        way_tables.reach[way][color][from] =
            all_directions(from, steps[0], occupied) | all_directions(from, steps[1], occupied);
    }
}

static Bitboard find_stops(Square from, Square to)
{
    int steps = common_factor(abs(square_file(to) - square_file(from)),
                              abs(square_rank(to) - square_rank(from)));
    Bitboard stops = 0;

    for (int i = 1; i < steps; i++)
        stops |= square_bit(from + (to - from) / steps * i);
    return stops;
}

AT_START_UP static void fill_way_tables(void)
{
    for (Square from = 0; from < SQUARES; from++) {
        for (Way way = 0; way < WAYS; way++) {
            fill_way(way, WHITE, from);
            fill_way(way, BLACK, from);
        }
        for (Square to = 0; to < SQUARES; to++)
            way_tables.stops[from][to] = find_stops(from, to);
    }
}

Bitboard way_ride(Way way, Square from, Bitboard occupied)
{
    Bitboard attacks = 0;

    for (Bitboard set = way_reach(way, WHITE, from); set;) {
        Square to = bitboard_pop(&set);

        if (!(stops_between(from, to) & occupied))
            attacks |= square_bit(to);
    }
    return attacks;
}
