#include "robot/commands/random_game.h"

#include <time.h>

#include "board/base/interrupt.h"
#include "board/game/game.h"
#include "board/movegen.h"
#include "board/notation/coordinates.h"
#include "robot/plan/plan.h"

enum { MOST_RESUMES = 10 };

static void histogram_add(Histogram *histogram, int64_t value)
{
    histogram->bins[int64_min(value, LENGTH(histogram->bins) - 1)]++;
    histogram->count++;
    histogram->largest = int_max(histogram->largest, (int)int64_min(value, INT32_MAX));
}

int histogram_median(const Histogram *histogram)
{
    int value = 0;

    for (int seen = histogram->bins[0]; 2 * seen < histogram->count;)
        seen += histogram->bins[++value];
    return value;
}

/* ---- Games */

/* Every fourth game starts with king and rook on f and g, where castling swaps them. */
static bool choose_start(Position *out, const Profile *profile, int number, Random *random,
                         Error *error)
{
    int top = profile->layout.ranks - 1;
    Position shuffled;

    if (profile->layout.files < FILES || number % 2 == 0)
        return profile_position(out, profile, NULL, error);
    do
        position_start_chess960(&shuffled, random_below(random, 960));
    while (number % 4 == 1 && (piece_type(piece_at(&shuffled, FILE_F)) != KING ||
                               piece_type(piece_at(&shuffled, FILE_G)) != ROOK));
    position_clear(out, layout_geometry(&profile->layout));
    for (int file = 0; file < FILES; file++) {
        PieceType type = piece_type(piece_at(&shuffled, file));

        position_put(out, piece_of(WHITE, type), square_at(file, 0));
        position_put(out, piece_of(WHITE, PAWN), square_at(file, 1));
        position_put(out, piece_of(BLACK, PAWN), square_at(file, top - 1));
        position_put(out, piece_of(BLACK, type), square_at(file, top));
    }
    out->castling_rooks = out->by_type[ROOK];
    return position_finish(out, error);
}

static int move_weight(const Position *position, Move move)
{
    PieceType mover = piece_type(piece_at(position, move_from(move)));
    Position after;

    position_make(&after, position, move);
    if (position_is_checkmate(&after) && position->fullmove_number > 20)
        return 100000;
    if (move_kind(move) == MOVE_CASTLE || move_kind(move) == MOVE_EN_PASSANT)
        return 3000;
    if (after.castling_rooks != position->castling_rooks)
        return 1;
    if (move_is_promotion(move))
        return move_promotion(move) == QUEEN ? 900 : 100;
    return move_is_capture(position, move) || mover == PAWN ? 30 : 10;
}

Move random_game_choose_move(const Position *position, Random *random)
{
    MoveList list;
    Move chosen = NO_MOVE;
    int total = 0;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        int weight = move_weight(position, list.moves[i]);

        total += weight;
        if (random_below(random, total) < weight)
            chosen = list.moves[i];
    }
    return chosen;
}

static void count_move(GameStats *stats, const Position *position, Move move)
{
    bool castles = move_kind(move) == MOVE_CASTLE;

    stats->plies++;
    stats->captures += move_is_capture(position, move);
    stats->castlings += castles;
    stats->swaps += castles && castle_king_target(move) == move_to(move) &&
                    castle_rook_target(move) == move_from(move);
    stats->en_passants += move_kind(move) == MOVE_EN_PASSANT;
    stats->promotions += move_is_promotion(move);
    stats->underpromotions += move_is_promotion(move) && move_promotion(move) != QUEEN;
}

/* ---- The arm */

static int64_t processor_time_us(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static bool time_planning(GameStats *stats, Rig *rig, const Position *after, Error *error)
{
    Mailbox goal = mailbox_of(after);
    Joints rest;
    Plan plan;
    int64_t started_us = processor_time_us();
    bool is_planned =
        plan_rest_joints(&rest, &rig->profile, error) &&
        plan_make(&plan, &rig->profile, &rest, robot_arrangement(rig->robot), &goal, error);

    histogram_add(&stats->planning_us, processor_time_us() - started_us);
    return is_planned;
}

/* Resumes after each hold, as a person would, and then looks at the table. */
static bool reach_position(GameStats *stats, Rig *rig, const Position *goal, Error *error)
{
    for (int resumes = 0; !robot_arrange(rig->robot, goal, error); resumes++) {
        if (resumes == MOST_RESUMES || interrupt_requested())
            return false;
        stats->holds++;
    }
    return sim_table_matches(&rig->simulator->table, goal, error);
}

static bool play_ply(GameStats *stats, Rig *rig, Game *game, Move move, Error *error)
{
    Position before = *game_position(game);
    int64_t started = rig->simulator->ticks;
    bool is_quiet = !move_is_capture(&before, move) && move_kind(move) <= MOVE_DOUBLE_STEP;

    if (!game_play(game, move, error) || !time_planning(stats, rig, game_position(game), error) ||
        !reach_position(stats, rig, game_position(game), error))
        return error_prefix(error, "%s in %s", coordinates_format(move, true).text,
                            fen_format(&before).text);

    /* The first move of all may include a gantry's homing. */
    if (is_quiet && stats->plies > 0)
        histogram_add(&stats->quiet_ticks, rig->simulator->ticks - started);
    count_move(stats, &before, move);
    game_claim_draw(game);
    return true;
}

bool random_game_play(GameStats *stats, Rig *rig, uint64_t seed, int max_plies, Error *error)
{
    Random random = random_stream(seed, (uint64_t)stats->games);
    Position start;

    if (!choose_start(&start, &rig->profile, stats->games, &random, error) ||
        !reach_position(stats, rig, &start, error))
        return error_prefix(error, "setting up game %d", stats->games + 1);

    Game *game = game_create(&start, geometry_is_standard(start.geometry) ? VARIANT_CHESS960
                                                                          : VARIANT_SMALL);
    bool sound = game || error_set(error, "there is no memory");

    while (sound && game_result(game) == RESULT_NONE && game_plies(game) < max_plies)
        sound = play_ply(stats, rig, game, random_game_choose_move(game_position(game), &random),
                         error);
    game_destroy(game);
    stats->games += sound;
    return sound || error_prefix(error, "game %d", stats->games + 1);
}
