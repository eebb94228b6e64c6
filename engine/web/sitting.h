/*
 * A game with its seats and standing offers, and the rules on who may do what there. Like a Game
 * it is passive: it is told the time, and knows nothing of sockets or storage.
 */
#pragma once

#include "engine/play/player.h"
#include "engine/web/order.h"
#include "engine/web/refusal.h"

enum {
    MAX_SITTING_PLIES = 2000, /* A game that gets this long is drawn. */
    FREE_PLIES = 2,           /* The clocks start when both sides have moved. */
    EARLIEST_ENGINE_DRAW_MOVE = 20
};

/* A set of colours: none for a spectator, both for two people at one screen. */
typedef int Sides;
enum { NO_SIDES = 0, BOTH_SIDES = 3 };

static inline Sides side_of(Color color)
{
    return 1 << color;
}

typedef struct Seat {
    Token token; /* None if the engine sits here, or the guest has not come. */
    Name name;
} Seat;

typedef struct Sitting {
    Token id;
    int64_t version;    /* Rises with every change. */
    int64_t created_at; /* In seconds since 1970. */
    Mode mode;
    int level;
    Seat seats[COLORS];
    Token invitation; /* Exists while a seat waits for its guest. */
    Game *game;       /* Owned. */
    Sides draw_offers, rematch_offers;
    Token rematch;       /* The id of the game that followed. */
    bool engine_content; /* At its last move the engine thought that it stood no better. */
} Sitting;

/* The name of an ending in the database and in JSON; unlike ending_text(), it never changes. */
const char *ending_key(Ending ending);

/* After each of these three succeeds, sitting_release() must follow. */
bool sitting_init(Sitting *sitting, const Setup *setup, Refusal *refusal);
bool sitting_init_copy(Sitting *copy, const Sitting *sitting, Refusal *refusal);

/* The same people, tokens, start and time control, with the colours exchanged. */
bool sitting_init_rematch(Sitting *next, const Sitting *sitting, Refusal *refusal);
void sitting_release(Sitting *sitting);

Sides sitting_sides_of(const Sitting *sitting, const Token *token);
bool sitting_seats_engine(const Sitting *sitting, Color color);
bool sitting_awaits_engine(const Sitting *sitting);

static inline bool sitting_is_over(const Sitting *sitting)
{
    return game_result(sitting->game) != RESULT_NONE;
}

/* Starts the mover's clock, if the game has reached that point and is not over. */
void sitting_run_clock(Sitting *sitting, int64_t now_ms);

/* When the running clock will reach zero; INT64_MAX if none runs. */
int64_t sitting_flag_falls_at_ms(const Sitting *sitting);

/*
 * Carries out the order of whoever holds `*token`; joining replaces that with the guest's own.
 * A rematch is agreed when `rematch_offers` is BOTH_SIDES. After a refusal the sitting may be
 * partly changed, so work on a copy.
 */
bool sitting_obey(Sitting *sitting, const Order *order, Token *token, int64_t now_ms,
                  Refusal *refusal);

/* Plays what the engine chose, and claims a draw for it if it is content with one. */
bool sitting_obey_engine(Sitting *sitting, const Decision *decision, int64_t now_ms,
                         Refusal *refusal);
