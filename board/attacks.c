#include "board/attacks.h"

#include "board/magic_numbers.h"
#include "board/rays.h"

enum { BISHOP_SLOTS = 5248, ROOK_SLOTS = 102400 };

AttackTables attack_tables;
static Bitboard slider_slots[BISHOP_SLOTS + ROOK_SLOTS];

/* Returns the first slot that this square does not use. */
static Bitboard *fill_magic(Magic *magic, PieceType type, Square square, uint64_t multiplier,
                            Bitboard *slots)
{
    Bitboard blockers = ray_blockers(type, square);
    int bits = bitboard_count(blockers);
    Bitboard occupied = 0;

    *magic = (Magic){blockers, multiplier, slots, (unsigned)(64 - bits)};
    do {
        slots[occupied * multiplier >> magic->shift] = ray_attacks(type, square, occupied);
        occupied = (occupied - blockers) & blockers;
    } while (occupied);
    return slots + ((size_t)1 << bits);
}

static void fill_steppers(Square from)
{
    for (Color color = WHITE; color < COLORS; color++)
        attack_tables.pawn[color][from] = pawn_attacks_of_all(color, square_bit(from));
    for (Square to = 0; to < SQUARES; to++) {
        bool in_line = bitboard_has(bishop_pseudo_attacks(from) | rook_pseudo_attacks(from), to);

        if (square_distance(from, to) == 1)
            attack_tables.king[from] |= square_bit(to);
        if (square_distance(from, to) == 2 && !in_line)
            attack_tables.knight[from] |= square_bit(to);
    }
}

static Bitboard whole_line(Square square, int file_step, int rank_step)
{
    return ray_walk(square, file_step, rank_step, 0) | square_bit(square) |
           ray_walk(square, -file_step, -rank_step, 0);
}

static void fill_lines(Square from)
{
    attack_tables.rising[from] = whole_line(from, 1, 1);
    attack_tables.falling[from] = whole_line(from, 1, -1);
    attack_tables.diagonals[from] = ray_attacks(BISHOP, from, 0);
    attack_tables.straights[from] = ray_attacks(ROOK, from, 0);

    for (int direction = 0; direction < 9; direction++) {
        int file_step = direction % 3 - 1;
        int rank_step = direction / 3 - 1;

        if (!file_step && !rank_step)
            continue;
        for (Bitboard ray = ray_walk(from, file_step, rank_step, 0); ray;) {
            Square to = bitboard_pop(&ray);

            attack_tables.line[from][to] = whole_line(from, file_step, rank_step);
            attack_tables.between[from][to] =
                ray_walk(from, file_step, rank_step, square_bit(to)) ^ square_bit(to);
        }
    }
}

AT_START_UP static void fill_attack_tables(void)
{
    Bitboard *slots = slider_slots;

    for (Square square = 0; square < SQUARES; square++) {
        slots = fill_magic(&attack_tables.bishop[square], BISHOP, square,
                           bishop_multipliers[square], slots);
        slots =
            fill_magic(&attack_tables.rook[square], ROOK, square, rook_multipliers[square], slots);
        fill_lines(square);
        fill_steppers(square);
    }
}
