#include "search/syzygy/tablebase.h"

#ifdef HAVE_FATHOM

#include <pthread.h>
#include <tbprobe.h>

#include "board/base/random.h"
#include "board/movegen.h"

enum {
    UNHURRIED_PLIES =
        70, /* Up to here the search chooses freely among wins, which looks natural. */
    RANKS_PER_OUTCOME = 1 << 14,
    FILES_CHECKED_AT_ONCE = 300
};

#define FATHOM_BOARD(position)                                                              \
    (position)->by_color[WHITE], (position)->by_color[BLACK], (position)->by_type[KING],    \
        (position)->by_type[QUEEN], (position)->by_type[ROOK], (position)->by_type[BISHOP], \
        (position)->by_type[KNIGHT], (position)->by_type[PAWN]

static struct {
    SyzygyFiles files;
    size_t next_to_check;
    int largest; /* Fathom's own figure outlives the tables that it closes. */
    pthread_mutex_t root_lock;
} tables = {.root_lock = PTHREAD_MUTEX_INITIALIZER};

int tablebase_largest(void)
{
    return tables.largest;
}

static bool is_covered(const Position *position)
{
    return !position->castling_rooks && geometry_is_standard(position->geometry) &&
           bitboard_count(occupied_squares(position)) <= tables.largest;
}

static unsigned en_passant_of(const Position *position)
{
    return position->en_passant == NO_SQUARE ? 0 : (unsigned)position->en_passant;
}

static unsigned probe_wdl(const Position *position)
{
    return is_covered(position) ? tb_probe_wdl(FATHOM_BOARD(position), 0, 0,
                                               en_passant_of(position), position->side == WHITE)
                                : TB_RESULT_FAILED;
}

/* Returns whether it is legal and has no capture, so that a probe of it must read its own table. */
static bool random_quiet_position(Position *position, const char *material, Random *random)
{
    Color color = WHITE;
    MoveList captures;

    position_clear(position, geometry_of(FILES, RANKS));
    for (const char *letter = material; *letter; letter++) {
        Square square = FILES + random_below(random, SQUARES - 2 * FILES);

        if (*letter == 'v')
            color = BLACK;
        else if (piece_at(position, square) == NO_PIECE)
            position_put(position, piece_from_letter(*letter) ^ color, square);
        else
            return false;
    }
    if (!position_finish(position, NULL))
        return false;
    movegen_noisy(position, &captures);
    return captures.count == 0;
}

/* Fathom maps a table at its first probe, and Debian's build of it takes no lock meanwhile. */
static void map_before_threads_do(const SyzygyFile *file)
{
    Random random = {1};
    Position position;

    while (!random_quiet_position(&position, file->material, &random))
        continue;
    probe_wdl(&position);
}

bool tablebase_open(const char *path, TablebaseCount *found, Error *error)
{
    SyzygyFiles files;

    if (!syzygy_files_inspect(&files, path, error))
        return false;
    syzygy_files_release(&tables.files);
    tables.files = files;
    tables.largest = tb_init(text_buffer_text(&files.folders)) && files.count ? (int)TB_LARGEST : 0;
    for (size_t i = 0; i < files.count; i++) {
        if (files.items[i].is_wdl)
            map_before_threads_do(&files.items[i]);
    }
    *found = (TablebaseCount){(int)files.count, files.verified};
    return true;
}

bool tablebase_check_files(Error *error)
{
    for (size_t i = 0; i < tables.files.count && i < FILES_CHECKED_AT_ONCE; i++) {
        if (!syzygy_file_is_unchanged(
                &tables.files.items[tables.next_to_check++ % tables.files.count], error)) {
            tablebase_open("", &(TablebaseCount){0}, NULL);
            return false;
        }
    }
    return true;
}

/* A cursed win is one that takes too long for the fifty-move rule. */
static Score score_of(unsigned outcome, int ply, bool ignores_fifty_move_rule)
{
    if (outcome >= (ignores_fifty_move_rule ? TB_CURSED_WIN : TB_WIN))
        return SCORE_TABLEBASE_WIN - ply;
    if (outcome <= (ignores_fifty_move_rule ? TB_BLESSED_LOSS : TB_LOSS))
        return ply - SCORE_TABLEBASE_WIN;
    return SCORE_DRAW;
}

Score tablebase_probe(const Position *position, int ply, bool ignores_fifty_move_rule)
{
    unsigned outcome = probe_wdl(position);

    return outcome == TB_RESULT_FAILED ? NO_SCORE : score_of(outcome, ply, ignores_fifty_move_rule);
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

/* The outcome comes first; then the winner hurries if need be, and the loser holds out. */
static int rank_of(unsigned result, int free_plies)
{
    int outcome = (int)TB_GET_WDL(result);
    int plies = (int)TB_GET_DTZ(result);
    int tie_break = outcome > TB_DRAW ? -int_max(plies, free_plies) : outcome < TB_DRAW ? plies : 0;

    return outcome * RANKS_PER_OUTCOME + tie_break;
}

static bool rank_by_dtz(RootRanking *ranking, const Position *position, const MoveList *moves,
                        bool has_repeated, bool ignores_fifty_move_rule)
{
    unsigned results[TB_MAX_MOVES];
    int clock =
        ignores_fifty_move_rule ? 0 : int_min(position->halfmove_clock, FIFTY_MOVE_PLIES - 1);
    int free_plies = has_repeated ? 0 : UNHURRIED_PLIES - position->halfmove_clock;

    pthread_mutex_lock(&tables.root_lock);

    bool found = tb_probe_root(FATHOM_BOARD(position), (unsigned)clock, 0, en_passant_of(position),
                               position->side == WHITE, results) != TB_RESULT_FAILED;

    pthread_mutex_unlock(&tables.root_lock);
    for (int i = 0; found && i < moves->count; i++) {
        unsigned result = result_for(results, moves->moves[i]);

        found = result != TB_RESULT_FAILED;
        ranking->rank[i] = rank_of(result, free_plies);
        ranking->score[i] = score_of(TB_GET_WDL(result), 0, ignores_fifty_move_rule);
    }
    return found;
}

static bool rank_by_wdl(RootRanking *ranking, const Position *position, const MoveList *moves,
                        bool ignores_fifty_move_rule)
{
    for (int i = 0; i < moves->count; i++) {
        Position child;

        position_make(&child, position, moves->moves[i]);

        unsigned reply = probe_wdl(&child);

        if (reply == TB_RESULT_FAILED)
            return false;
        if (!ignores_fifty_move_rule && child.halfmove_clock >= FIFTY_MOVE_PLIES &&
            !position_is_checkmate(&child))
            reply = TB_DRAW;
        ranking->rank[i] = (int)(TB_WIN - reply);
        ranking->score[i] = score_of(TB_WIN - reply, 0, ignores_fifty_move_rule);
    }
    return true;
}

bool tablebase_rank_root(RootRanking *ranking, const Position *position, const MoveList *moves,
                         bool has_repeated, bool ignores_fifty_move_rule)
{
    if (moves->count == 0 || !is_covered(position))
        return false;
    ranking->ensures_progress =
        rank_by_dtz(ranking, position, moves, has_repeated, ignores_fifty_move_rule);
    ranking->draw_rank = TB_DRAW * (ranking->ensures_progress ? RANKS_PER_OUTCOME : 1);
    return ranking->ensures_progress ||
           rank_by_wdl(ranking, position, moves, ignores_fifty_move_rule);
}

bool tablebase_is_supported(void)
{
    return true;
}

#else

bool tablebase_open(const char *path, TablebaseCount *found, Error *error)
{
    (void)path, (void)error;
    *found = (TablebaseCount){0};
    return true;
}

bool tablebase_check_files(Error *error)
{
    (void)error;
    return true;
}

int tablebase_largest(void)
{
    return 0;
}

Score tablebase_probe(const Position *position, int ply, bool ignores_fifty_move_rule)
{
    (void)position, (void)ply, (void)ignores_fifty_move_rule;
    return NO_SCORE;
}

bool tablebase_rank_root(RootRanking *ranking, const Position *position, const MoveList *moves,
                         bool has_repeated, bool ignores_fifty_move_rule)
{
    (void)ranking, (void)position, (void)moves, (void)has_repeated, (void)ignores_fifty_move_rule;
    return false;
}

bool tablebase_is_supported(void)
{
    return false;
}

#endif
