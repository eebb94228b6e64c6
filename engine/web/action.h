/* What people ask of the server, read from the JSON bodies of their requests. */
#pragma once

#include "board/game/game.h"
#include "engine/http/token.h"

enum { MAX_NAME_CHARACTERS = 24 };

/* An imported game was played elsewhere, and is here to be reviewed. */
typedef enum GameMode { MODE_ENGINE, MODE_LOCAL, MODE_ONLINE, MODE_IMPORTED, MODES } GameMode;

/* Such as "engine". */
const char *mode_name(GameMode mode);

/* MODES if the text names none. */
GameMode mode_from_name(const char *name);

/* Printable UTF-8; empty if the person gave none. */
typedef struct PlayerName {
    char text[4 * MAX_NAME_CHARACTERS + 1];
} PlayerName;

/* A new game. */
typedef struct GameSettings {
    GameMode mode;
    int level;           /* For MODE_ENGINE. */
    Color color;         /* The asker's; "random" has been drawn already. */
    TimeControl control; /* {0} for no clock. */
    Position start;
    PlayerName name;
} GameSettings;

bool game_settings_parse(GameSettings *out, const char *body, size_t size, Error *error);

typedef enum ActionKind {
    GAME_JOIN,
    GAME_MOVE,
    GAME_TAKE_BACK,
    GAME_ABORT,
    GAME_RESIGN,
    GAME_CLAIM_WIN,  /* Against a player who has left. */
    GAME_OFFER_DRAW, /* Also accepts one. */
    GAME_DECLINE_DRAW,
    GAME_CLAIM_DRAW,
    GAME_OFFER_REMATCH, /* Also accepts one. */
    GAME_DECLINE_REMATCH
} ActionKind;

/* Something to do in a game. */
typedef struct GameAction {
    ActionKind kind;
    char move[24];    /* For GAME_MOVE, in any notation, */
    int ply;          /* with the number of plies that the mover has seen. */
    Token invitation; /* For GAME_JOIN, */
    PlayerName name;  /* with the guest's name. */
} GameAction;

bool game_action_parse(GameAction *out, ActionKind kind, const char *body, size_t size,
                       Error *error);
