#include "search/syzygy/tablebase.h"

#ifdef HAVE_FATHOM

#include <tbprobe.h>

/* Up to here the search chooses freely among winning moves, which looks more natural. */
enum { UNHURRIED_PLIES = 70 };

#define FATHOM_BOARD(position)                                                              \
    (position)->by_color[WHITE], (position)->by_color[BLACK], (position)->by_type[KING],    \
        (position)->by_type[QUEEN], (position)->by_type[ROOK], (position)->by_type[BISHOP], \
        (position)->by_type[KNIGHT], (position)->by_type[PAWN]

bool tablebase_open(const char *path, TableFiles *found, Error *error)
{
    return table_files_inspect(found, path, error) &&
           (tb_init(path) || error_set(error, "the tables could not be opened"));
}

int tablebase_largest(void)
{
    return (int)TB_LARGEST;
}

static bool is_covered(const Position *position)
{
    return !position->castling_rooks && geometry_is_standard(position->geometry) &&
           bitboard_count(occupied_squares(position)) <= tablebase_largest();
}

static unsigned en_passant_of(const Position *position)
{
    return position->en_passant == NO_SQUARE ? 0 : (unsigned)position->en_passant;
}

/* A win that takes too long for the fifty-move rule is a draw. */
static Score score_of(unsigned outcome, int ply)
{
    if (outcome == TB_WIN)
        return SCORE_TABLEBASE_WIN - ply;
    return outcome == TB_LOSS ? ply - SCORE_TABLEBASE_WIN : SCORE_DRAW;
}

Score tablebase_probe(const Position *position, int ply)
{
    if (position->halfmove_clock > 0 || !is_covered(position))
        return NO_SCORE;

    unsigned outcome = tb_probe_wdl(FATHOM_BOARD(position), 0, 0, en_passant_of(position),
                                    position->side == WHITE);

    return outcome == TB_RESULT_FAILED ? NO_SCORE : score_of(outcome, ply);
}

static unsigned result_for(const unsigned *results, Move move)
{
    /* Fathom counts promotions from the queen down. */
    unsigned promotes =
        move_is_promotion(move) ? (unsigned)(KING - move_promotion(move)) : TB_PROMOTES_NONE;

    while (*results != TB_RESULT_FAILED && (TB_GET_FROM(*results) != (unsigned)move_from(move) ||
                                            TB_GET_TO(*results) != (unsigned)move_to(move) ||
                                            TB_GET_PROMOTES(*results) != promotes))
        results++;
    return *results;
}

enum { MERIT_PER_OUTCOME = 1 << 14 };

/* The outcome comes first; then the winner hurries if need be, and the loser holds out. */
static int merit_of(unsigned result, int free_plies)
{
    int outcome = (int)TB_GET_WDL(result);
    int plies = (int)TB_GET_DTZ(result);
    int tie_break = outcome > TB_DRAW ? -int_max(plies, free_plies) : outcome < TB_DRAW ? plies : 0;

    return outcome * MERIT_PER_OUTCOME + MERIT_PER_OUTCOME / 2 + tie_break;
}

Score tablebase_filter_root(const Position *position, bool has_repeated, MoveList *moves)
{
    unsigned results[TB_MAX_MOVES];
    int free_plies = has_repeated ? 0 : UNHURRIED_PLIES - position->halfmove_clock;
    MoveList best = {0};
    int best_merit = -1;

    if (moves->count == 0 || !is_covered(position) ||
        tb_probe_root(FATHOM_BOARD(position),
                      (unsigned)int_min(position->halfmove_clock, FIFTY_MOVE_PLIES - 1), 0,
                      en_passant_of(position), position->side == WHITE,
                      results) == TB_RESULT_FAILED)
        return NO_SCORE;

    for (int i = 0; i < moves->count; i++) {
        unsigned result = result_for(results, moves->moves[i]);
        int merit = merit_of(result, free_plies);

        if (result == TB_RESULT_FAILED)
            return NO_SCORE;
        if (merit > best_merit)
            best.count = 0;
        if (merit >= best_merit)
            best.moves[best.count++] = moves->moves[i];
        best_merit = int_max(best_merit, merit);
    }
    *moves = best;
    return score_of((unsigned)(best_merit / MERIT_PER_OUTCOME), 0);
}

#else

bool tablebase_open(const char *path, TableFiles *found, Error *error)
{
    (void)path, (void)error;
    *found = (TableFiles){0};
    return true;
}

int tablebase_largest(void)
{
    return 0;
}

Score tablebase_probe(const Position *position, int ply)
{
    (void)position, (void)ply;
    return NO_SCORE;
}

Score tablebase_filter_root(const Position *position, bool has_repeated, MoveList *moves)
{
    (void)position, (void)has_repeated, (void)moves;
    return NO_SCORE;
}

#endif

bool tablebase_is_supported(void)
{
#ifdef HAVE_FATHOM
    return true;
#else
    return false;
#endif
}
