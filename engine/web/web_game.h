/*
 * A game with its seats and standing offers, and the rules on who may do what there. Like a Game
 * it is passive: it is told the time, and knows nothing of sockets or storage.
 */
#pragma once

#include "board/pgn/pgn.h"
#include "engine/http/status.h"
#include "engine/play/player.h"
#include "engine/web/action.h"

enum {
    MAX_WEB_GAME_PLIES = 2000, /* A game that gets this long is drawn. */
    UNTIMED_PLIES = 2          /* The clocks start when both sides have moved. */
};

/* A set of colours: none for a spectator, both for two people at one screen. */
typedef int ColorSet;
enum { NO_COLORS = 0, BOTH_COLORS = 3 };

static inline ColorSet color_bit(Color color)
{
    return 1 << color;
}

typedef struct Seat {
    Token token; /* None if the engine sits here, or the guest has not come. */
    PlayerName name;
} Seat;

typedef struct WebGame {
    Token id;
    int64_t version;    /* Rises with every change. */
    int64_t created_at; /* In seconds since 1970. */
    GameMode mode;
    int level;
    Seat seats[COLORS];
    Token invitation; /* Exists while a seat waits for its guest. */
    Game *game;       /* Owned. */
    bool aborted;     /* Over, with no result. */
    ColorSet draw_offers, rematch_offers;
    Token rematch;       /* The id of the game that followed. */
    bool engine_content; /* At its last move the engine thought that it stood no better. */
} WebGame;

#define ABORTED_KEY "aborted"

/* The name of an ending in the database and in JSON; unlike ending_text(), it never changes. */
const char *ending_key(Ending ending);

/* After each of these four succeeds, web_game_release() must follow. */
bool web_game_init(WebGame *web_game, const GameSettings *settings, HttpError *error);
bool web_game_init_copy(WebGame *copy, const WebGame *web_game, HttpError *error);

/* The main line, names and result. One token holds both seats. */
bool web_game_init_imported(WebGame *web_game, const PgnGame *pgn, HttpError *error);

/* The same people, tokens, start and time control, with the colours exchanged. */
bool web_game_init_rematch(WebGame *next, const WebGame *web_game, HttpError *error);
void web_game_release(WebGame *web_game);

ColorSet web_game_colors_of(const WebGame *web_game, const Token *token);
bool web_game_engine_plays(const WebGame *web_game, Color color);
bool web_game_awaits_engine(const WebGame *web_game);

static inline bool web_game_is_over(const WebGame *web_game)
{
    return web_game->aborted || web_game->mode == MODE_IMPORTED ||
           game_result(web_game->game) != RESULT_NONE;
}

/* Until both sides have moved, no clock runs and the game can be aborted. */
static inline bool web_game_has_begun(const WebGame *web_game)
{
    return game_plies(web_game->game) >= UNTIMED_PLIES;
}

/* ending_key() of its ending, or ABORTED_KEY. */
const char *web_game_ending_key(const WebGame *web_game);

/* Only for the player to move in a running game against the engine. */
bool web_game_allows_hint(const WebGame *web_game, ColorSet colors, HttpError *error);

/* Starts the mover's clock, if the game has reached that point and is not over. */
void web_game_run_clock(WebGame *web_game, int64_t now_ms);

/* When the running clock will reach zero; INT64_MAX if none runs. */
int64_t web_game_flag_falls_at_ms(const WebGame *web_game);

/*
 * Applies the action of whoever holds `*token`; joining replaces that with the guest's own.
 * `abandoned` says that the player to move has been away too long. A rematch is agreed when
 * `rematch_offers` is BOTH_COLORS. A failure may leave the game partly changed, so work on a copy.
 */
bool web_game_apply(WebGame *web_game, const GameAction *action, Token *token, bool abandoned,
                    int64_t now_ms, HttpError *error);

/* Plays what the engine chose, and claims a draw for it if it is content with one. */
bool web_game_apply_engine_move(WebGame *web_game, const Decision *decision, int64_t now_ms,
                                HttpError *error);
