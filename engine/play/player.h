/* Whoever chooses moves: the engine, a simple rule, another program or a person. */
#pragma once

#include <stdlib.h>

#include "board/game/game.h"
#include "search/request.h"

typedef enum Action {
    ACTION_MOVE,
    ACTION_RESIGN,
    ACTION_LOOK_AGAIN, /* A person has changed the game, as by a take-back or a draw claim. */
    ACTION_LEAVE       /* Stop here, with the game unfinished. */
} Action;

/* What a player is told when it is to move. */
typedef struct Turn {
    const Game *game;       /* Not over. Its clock, if timed, is the one to budget by. */
    int64_t now_ms;         /* The time to read that clock at. */
    SearchSignals *signals; /* Lets another thread hurry the player; may be NULL. */
} Turn;

typedef struct Decision {
    Action action;
    Move move;   /* Legal, for ACTION_MOVE. */
    Score score; /* For the mover; NO_SCORE if the player has no opinion. */
} Decision;

typedef struct Player Player;

/* Each kind of player starts its own struct with this one. One thread at a time may use it. */
struct Player {
    char name[64];

    /* Fails if the player has broken down, as when another program dies. */
    bool (*decide)(Player *player, const Turn *turn, Decision *decision, Error *error);

    /* Forgets the last game. The seed fixes any chance in the next. May be NULL. */
    void (*new_game)(Player *player, uint64_t seed);

    void (*destroy)(Player *player);

    bool is_human;
};

static inline bool player_decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    return player->decide(player, turn, decision, error);
}

static inline void player_new_game(Player *player, uint64_t seed)
{
    if (player->new_game)
        player->new_game(player, seed);
}

static inline void player_destroy(Player *player)
{
    if (player)
        player->destroy(player);
}

/* For the kinds of player: zeroed memory of `size` bytes that starts with a copy of `kind`. */
static inline void *player_allocate(size_t size, Player kind, Error *error)
{
    Player *player = calloc(1, size);

    if (player)
        *player = kind;
    else
        error_set(error, "out of memory");
    return player;
}
