#include "eval/bare_king.h"

#include <stdlib.h>

#include "eval/known_endings.h"

/* Above any ordinary evaluation, so that taking the last defender is always progress. */
enum { SURE_WIN = 6000 };

static int steps_apart(Square a, Square b)
{
    return abs(square_file(a) - square_file(b)) + abs(square_rank(a) - square_rank(b));
}

static int steps_to_corner(const Geometry *geometry, Square king, Bitboard allowed)
{
    Bitboard corners = geometry->end_ranks & (file_bits(FILE_A) | file_bits(geometry->files - 1));
    int nearest = FILES + RANKS;

    for (corners &= allowed; corners;)
        nearest = int_min(nearest, steps_apart(king, bitboard_pop(&corners)));
    return nearest;
}

static Score mating_progress(const Position *position, Color strong, Bitboard mating_squares)
{
    Square victim = king_square(position, opponent_of(strong));
    const Geometry *geometry = position->geometry;
    Score score = SURE_WIN + 150 * position_material(position);

    if (mating_squares == ALL_SQUARES) {
        score -= 30 * steps_to_corner(geometry, victim, ALL_SQUARES);
    } else {
        /*
         * Even a corner where there is no mate is better than the middle of the board. The last
         * step earns nothing, or the search chases the king in and out instead of closing the net.
         */
        score -= 30 * int_max(steps_to_corner(geometry, victim, ALL_SQUARES), 1);
        score -= 120 * int_max(steps_to_corner(geometry, victim, mating_squares), 1);
    }
    score -= 20 * steps_apart(victim, king_square(position, strong));
    for (Bitboard set = pieces_of(position, strong, KNIGHT); set;)
        score -= 5 * square_distance(victim, bitboard_pop(&set));
    for (Bitboard set = pieces_of(position, strong, PAWN); set;)
        score += 20 * geometry_relative_rank(geometry, strong, bitboard_pop(&set));
    return int_min(score, SCORE_MAX_EVAL);
}

Score bare_king_evaluate(const Position *position)
{
    if (!position_has_bare_king(position))
        return NO_SCORE;

    Color strong = bitboard_has_several(position->by_color[WHITE]) ? WHITE : BLACK;
    int sign = position->side == strong ? 1 : -1;
    Bitboard bishops = position->by_type[BISHOP];
    Bitboard bishop_squares =
        (bishops & DARK_SQUARES ? DARK_SQUARES : 0) | (bishops & ~DARK_SQUARES ? ~DARK_SQUARES : 0);
    int knights = bitboard_count(position->by_type[KNIGHT]);

    if (orthogonal_sliders(position) || bishop_squares == ALL_SQUARES || knights > 2)
        return sign * mating_progress(position, strong, ALL_SQUARES);
    if (bishops && knights) /* They mate only in a corner that the bishop can attack. */
        return sign * mating_progress(position, strong, bishop_squares);
    return position->by_type[PAWN] ? known_ending_evaluate(position) : SCORE_DRAW;
}
