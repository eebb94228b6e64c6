#include "engine/play/search_player.h"

#include <stdio.h>
#include <stdlib.h>

#include "search/level.h"

enum { TOP_LEVEL_NODES = 1000000, CLOCK_OVERHEAD_MS = 10 };

typedef struct SearchPlayer {
    Player player;
    Searcher *searcher;
    Limits limits;
    int elo; /* 0 at full strength. */
    Random random;
} SearchPlayer;

Limits limits_for_turn(Limits limits, const Turn *turn)
{
    const ChessClock *clock = game_clock_view(turn->game);

    if (clock->timed) {
        limits.on_clock = true;
        limits.time_ms =
            chess_clock_remaining_ms(clock, game_position(turn->game)->side, turn->now_ms);
        limits.increment_ms = clock->control.increment_ms;
        limits.overhead_ms = int64_max(limits.overhead_ms, CLOCK_OVERHEAD_MS);
    }
    return limits;
}

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    SearchPlayer *self = (SearchPlayer *)player;
    SearchRequest request = search_request_for(turn->game, limits_for_turn(self->limits, turn));

    request.signals = turn->signals;

    SearchReport report = self->elo
                              ? level_search(self->searcher, &request, self->elo, &self->random)
                              : searcher_run(self->searcher, &request);

    if (report.best_move == NO_MOVE)
        return error_set(error, "there is no legal move");
    *decision = (Decision){ACTION_MOVE, report.best_move, report.score};
    return true;
}

static void new_game(Player *player, uint64_t seed)
{
    SearchPlayer *self = (SearchPlayer *)player;

    self->random = (Random){seed};
    searcher_clear(self->searcher);
}

static void destroy(Player *player)
{
    searcher_destroy(((SearchPlayer *)player)->searcher);
    free(player);
}

Player *search_player_create(Limits limits, int hash_mb, const Network *network, Error *error)
{
    SearchPlayer *self =
        player_allocate(sizeof *self, (Player){"Torres", decide, new_game, destroy, false}, error);

    if (!self || !(self->searcher = searcher_create(hash_mb, error))) {
        free(self);
        return NULL;
    }
    searcher_set_network(self->searcher, network);
    self->limits = limits;
    return &self->player;
}

Player *level_player_create(int level, Limits limits, int hash_mb, const Network *network,
                            Error *error)
{
    if (level == LEVELS && (limits.nodes == 0 || limits.nodes > TOP_LEVEL_NODES))
        limits.nodes = TOP_LEVEL_NODES;

    Player *player = search_player_create(limits, hash_mb, network, error);

    if (player) {
        ((SearchPlayer *)player)->elo = level < LEVELS ? level_elo(level) : 0;
        snprintf(player->name, sizeof player->name, "Torres level %d", level);
    }
    return player;
}
