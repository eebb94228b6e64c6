#include "engine/selfplay/training_player.h"

#include "board/movegen.h"
#include "search/searcher.h"
#include "search/syzygy/tablebase.h"

enum {
    HASH_MB = 1,
    HARD_NODES_FACTOR = 20,
    MOST_QUICK_NODES = 2000,
    PICK_DEPTH = 3,
    ITERATION_EXTRA_NODES = 2, /* The first takes about so many more than there are moves. */
    DECIDED_SCORE = 900,       /* Beyond it a better score teaches almost nothing more. */
    DECIDED_NODES_DIVISOR = 4
};

typedef struct TrainingPlayer {
    Player player;
    Searcher *searcher;
    int64_t nodes;
    bool is_quick;
    Score last_score;
    int last_depth;
} TrainingPlayer;

/*
 * The search of the move before has left this position's shallow iterations in the table, so they
 * are skipped. They still count against the limit, which so buys about the same depth as with them.
 */
static Limits limits_for(const TrainingPlayer *self, const Game *game)
{
    bool goes_on = game_plies(game) > 0;
    bool decided = goes_on && abs(self->last_score) > DECIDED_SCORE;
    int64_t nodes = decided ? self->nodes / DECIDED_NODES_DIVISOR + 1 : self->nodes;
    int64_t iteration = movegen_count(game_position(game)) + ITERATION_EXTRA_NODES;
    Limits limits = {.nodes = self->nodes * HARD_NODES_FACTOR};

    for (; goes_on && limits.skipped_depths + 1 < self->last_depth && iteration < nodes;
         limits.skipped_depths++) {
        nodes -= iteration;
        iteration += iteration / 2;
    }
    limits.soft_nodes = nodes;
    return limits;
}

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    TrainingPlayer *self = (TrainingPlayer *)player;
    SearchRequest request = search_request_for(turn->game, limits_for(self, turn->game));

    request.no_fifty_move_scaling = true;
    request.is_quick = self->is_quick;
    if (bitboard_count(occupied_squares(request.position)) > tablebase_largest())
        request.tablebases.probe_limit = tablebase_largest();

    SearchReport report = searcher_run(self->searcher, &request);

    if (report.best_move == NO_MOVE)
        return error_set(error, "there is no legal move");
    self->last_score = report.score;
    self->last_depth = report.lines[0].depth;
    *decision = (Decision){ACTION_MOVE, report.best_move, report.score};
    return true;
}

Move training_player_pick(Player *player, const Position *position, const MoveList *candidates)
{
    SearchRequest request = {.position = position,
                             .limits = {.depth = PICK_DEPTH},
                             .search_moves = candidates,
                             .is_quick = true};

    return searcher_run(((TrainingPlayer *)player)->searcher, &request).best_move;
}

static void new_game(Player *player, uint64_t seed)
{
    (void)seed;
    ((TrainingPlayer *)player)->last_depth = 0;
    ((TrainingPlayer *)player)->last_score = SCORE_DRAW;
    searcher_clear(((TrainingPlayer *)player)->searcher);
}

static void destroy(Player *player)
{
    searcher_destroy(((TrainingPlayer *)player)->searcher);
    free(player);
}

static Player *create(int64_t nodes, bool is_quick, const Network *network, Error *error)
{
    TrainingPlayer *self =
        player_allocate(sizeof *self, (Player){"Torres", decide, new_game, destroy, false}, error);

    if (!self || !(self->searcher = searcher_create(HASH_MB, error))) {
        free(self);
        return NULL;
    }
    searcher_set_network(self->searcher, network);
    self->nodes = nodes;
    self->is_quick = is_quick;
    return &self->player;
}

Player *training_player_create(int64_t nodes, const Network *network, Error *error)
{
    return create(nodes, nodes <= MOST_QUICK_NODES, network, error);
}

Player *testing_player_create(int64_t nodes, const Network *network, Error *error)
{
    return create(nodes, false, network, error);
}
