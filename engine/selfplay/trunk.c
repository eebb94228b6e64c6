#include "engine/selfplay/trunk.h"

#include <stdlib.h>

#include "board/base/interrupt.h"
#include "engine/selfplay/opening.h"
#include "engine/selfplay/training_player.h"

enum { NODES_FACTOR = 16, MOST_POSITIONS = 80, LOPSIDED_SCORE = 400, ENDING_PIECES = 12 };

struct Trunk {
    Player *player;
    Game *game;
    int chess960_percent;
    uint64_t seed, index;
    int count; /* Of the game's positions that serve; 0 before the first. */
};

Trunk *trunk_create(int64_t nodes, const Network *network, int chess960_percent, Error *error)
{
    Trunk *trunk = calloc(1, sizeof *trunk);
    Position start;

    position_start(&start);
    if (!trunk || !(trunk->game = game_create(&start, VARIANT_CHESS)) ||
        !(trunk->player = training_player_create(NODES_FACTOR * nodes, network, error))) {
        trunk_destroy(trunk);
        error_set(error, "out of memory");
        return NULL;
    }
    trunk->chess960_percent = chess960_percent;
    return trunk;
}

void trunk_destroy(Trunk *trunk)
{
    if (!trunk)
        return;
    player_destroy(trunk->player);
    game_destroy(trunk->game);
    free(trunk);
}

static bool middlegame_is_over(const Game *game)
{
    return game_result(game) != RESULT_NONE || game_repetitions(game) > 1 ||
           game_plies(game) == MOST_POSITIONS ||
           bitboard_count(occupied_squares(game_position(game))) <= ENDING_PIECES;
}

static bool grow(Trunk *trunk, Error *error)
{
    /* The games' own streams count up from 0, and the trunks' count down. */
    Random random = random_stream(trunk->seed, ~trunk->index);
    Position start;

    player_new_game(trunk->player, random_next(&random));
    opening_invent_sound(&start, trunk->player, trunk->chess960_percent, &random);
    game_restart(trunk->game, &start, VARIANT_CHESS960);
    while (!middlegame_is_over(trunk->game) && !interrupt_requested()) {
        Decision decision;

        if (!player_decide(trunk->player, &(Turn){.game = trunk->game}, &decision, error))
            return false;
        if (abs(decision.score) > LOPSIDED_SCORE)
            break;
        if (!game_play(trunk->game, decision.move, error))
            return false;
    }
    trunk->count = int_max(game_plies(trunk->game), 1);
    return true;
}

const Position *trunk_positions(Trunk *trunk, uint64_t seed, uint64_t number, int *count,
                                Error *error)
{
    uint64_t index = number / GAMES_PER_TRUNK;

    if (trunk->count == 0 || trunk->seed != seed || trunk->index != index) {
        trunk->count = 0;
        trunk->seed = seed;
        trunk->index = index;
        if (!grow(trunk, error))
            return NULL;
    }
    *count = trunk->count;
    return game_position_at(trunk->game, 0);
}
