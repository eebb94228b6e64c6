#include "engine/selfplay/training_player.h"

#include "search/searcher.h"
#include "search/syzygy/tablebase.h"

enum {
    HASH_MB = 1,
    HARD_NODES_FACTOR = 20,
    DECIDED_SCORE = 1400, /* Beyond it a better score teaches almost nothing more. */
    DECIDED_NODES_DIVISOR = 4
};

typedef struct TrainingPlayer {
    Player player;
    Searcher *searcher;
    int64_t nodes;
    Score last_score;
} TrainingPlayer;

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    TrainingPlayer *self = (TrainingPlayer *)player;
    bool decided = abs(self->last_score) > DECIDED_SCORE && game_plies(turn->game) > 0;
    Limits limits = {.soft_nodes = decided ? self->nodes / DECIDED_NODES_DIVISOR + 1 : self->nodes,
                     .nodes = self->nodes * HARD_NODES_FACTOR};
    SearchRequest request = search_request_for(turn->game, limits);

    request.no_fifty_move_scaling = true;
    if (bitboard_count(occupied_squares(request.position)) > tablebase_largest())
        request.tablebases.probe_limit = tablebase_largest();

    SearchReport report = searcher_run(self->searcher, &request);

    if (report.best_move == NO_MOVE)
        return error_set(error, "there is no legal move");
    self->last_score = report.score;
    *decision = (Decision){ACTION_MOVE, report.best_move, report.score};
    return true;
}

static void new_game(Player *player, uint64_t seed)
{
    (void)seed;
    searcher_clear(((TrainingPlayer *)player)->searcher);
}

static void destroy(Player *player)
{
    searcher_destroy(((TrainingPlayer *)player)->searcher);
    free(player);
}

Player *training_player_create(int64_t nodes, const Network *network, Error *error)
{
    TrainingPlayer *self =
        player_allocate(sizeof *self, (Player){"Torres", decide, new_game, destroy, false}, error);

    if (!self || !(self->searcher = searcher_create(HASH_MB, error))) {
        free(self);
        return NULL;
    }
    searcher_set_network(self->searcher, network);
    self->nodes = nodes;
    return &self->player;
}
