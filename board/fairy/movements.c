#include "board/fairy/movements.h"

#include <assert.h>
#include <stdlib.h>

#include "board/rays.h"

MovementTables movement_tables;

static int common_factor(int a, int b)
{
    return b == 0 ? a : common_factor(b, a % b);
}

/* The step to the left and to the right. On a full board, a ride is a single leap. */
static Bitboard both_wings(Square from, int files, int ranks, Bitboard occupied)
{
    return ray_walk(from, files, ranks, occupied) | ray_walk(from, -files, ranks, occupied);
}

static Bitboard all_directions(Square from, MoveVector step, Bitboard occupied)
{
    if (step.files == 0 && step.ranks == 0)
        return 0;
    return both_wings(from, step.files, step.ranks, occupied) |
           both_wings(from, step.files, -step.ranks, occupied) |
           both_wings(from, step.ranks, step.files, occupied) |
           both_wings(from, step.ranks, -step.files, occupied);
}

static void fill_movement(Movement movement, Color color, Square from)
{
    const MoveVector *steps = movement_rules[movement].steps;
    Bitboard occupied = movement_rides(movement) ? 0 : ALL_SQUARES;
    int forward = color == WHITE ? 1 : -1;

    assert(!movement_rides(movement) || (common_factor(steps[0].files, steps[0].ranks) == 1 &&
                                         common_factor(steps[1].files, steps[1].ranks) <= 1));
    if (movement_rules[movement].kind == PAWN_LIKE) {
        movement_tables.advance[movement][color][from] =
            both_wings(from, steps[0].files, forward * steps[0].ranks, occupied);
        movement_tables.reach[movement][color][from] =
            both_wings(from, steps[1].files, forward * steps[1].ranks, occupied);
    } else {
        movement_tables.reach[movement][color][from] =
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

AT_START_UP static void fill_movement_tables(void)
{
    for (Square from = 0; from < SQUARES; from++) {
        for (Movement movement = 0; movement < MOVEMENTS; movement++) {
            fill_movement(movement, WHITE, from);
            fill_movement(movement, BLACK, from);
        }
        for (Square to = 0; to < SQUARES; to++)
            movement_tables.stops[from][to] = find_stops(from, to);
    }
}

Bitboard movement_ride(Movement movement, Square from, Bitboard occupied)
{
    Bitboard attacks = 0;

    for (Bitboard set = movement_reach(movement, WHITE, from); set;) {
        Square to = bitboard_pop(&set);

        if (!(rider_squares_between(from, to) & occupied))
            attacks |= square_bit(to);
    }
    return attacks;
}
