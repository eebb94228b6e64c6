#include "engine/play/search_player.h"

#include <stdlib.h>

#include "search/searcher.h"

typedef struct SearchPlayer {
    Player player;
    Searcher *searcher;
    Limits limits;
} SearchPlayer;

Limits limits_for_turn(Limits limits, const Turn *turn)
{
    const ChessClock *clock = game_clock_view(turn->game);

    if (clock->timed) {
        limits.on_clock = true;
        limits.time_ms =
            chess_clock_remaining_ms(clock, game_position(turn->game)->side, turn->now_ms);
        limits.increment_ms = clock->control.increment_ms;
    }
    return limits;
}

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    SearchPlayer *self = (SearchPlayer *)player;
    SearchRequest request = search_request_for(turn->game, limits_for_turn(self->limits, turn));

    request.signals = turn->signals;

    SearchReport report = searcher_run(self->searcher, &request);

    if (report.best_move == NO_MOVE)
        return error_set(error, "there is no legal move");
    *decision = (Decision){ACTION_MOVE, report.best_move, report.score};
    return true;
}

static void new_game(Player *player, uint64_t seed)
{
    (void)seed;
    searcher_clear(((SearchPlayer *)player)->searcher);
}

static void destroy(Player *player)
{
    searcher_destroy(((SearchPlayer *)player)->searcher);
    free(player);
}

Player *search_player_create(Limits limits, int hash_mb, const Network *network, Error *error)
{
    Searcher *searcher = searcher_create(hash_mb, error);
    SearchPlayer *self = searcher ? malloc(sizeof *self) : NULL;

    if (!self) {
        if (searcher)
            error_set(error, "out of memory");
        searcher_destroy(searcher);
        return NULL;
    }
    searcher_set_network(searcher, network);
    *self = (SearchPlayer){{"Torres", decide, new_game, destroy}, searcher, limits};
    return &self->player;
}
