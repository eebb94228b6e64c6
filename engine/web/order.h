/* What people ask of the server, read from the JSON bodies of their requests. */
#pragma once

#include "board/game/game.h"
#include "engine/web/token.h"

enum { MAX_BODY_BYTES = 2048, MAX_NAME_CHARACTERS = 24 };

typedef enum Mode { MODE_ENGINE, MODE_LOCAL, MODE_ONLINE, MODES } Mode;

/* "engine", "local" or "online". */
const char *mode_name(Mode mode);

/* MODES if the text names none. */
Mode mode_from_name(const char *name);

/* "white" or "black". */
const char *color_key(Color color);

/* Printable UTF-8; empty if the person gave none. */
typedef struct Name {
    char text[4 * MAX_NAME_CHARACTERS + 1];
} Name;

/* A new game. */
typedef struct Setup {
    Mode mode;
    int level;           /* For MODE_ENGINE. */
    Color color;         /* The asker's; "random" has been drawn already. */
    TimeControl control; /* {0} for no clock. */
    Position start;
    Name name;
} Setup;

bool setup_parse(Setup *out, const char *body, size_t size, Error *error);

typedef enum Verb {
    VERB_JOIN,
    VERB_MOVE,
    VERB_RESIGN,
    VERB_OFFER_DRAW, /* Also accepts one. */
    VERB_DECLINE_DRAW,
    VERB_CLAIM_DRAW,
    VERB_OFFER_REMATCH, /* Also accepts one. */
    VERB_DECLINE_REMATCH,
    VERBS
} Verb;

/* By the last part of its route, such as "offer-draw"; VERBS if there is none. */
Verb verb_from_name(const char *name);

/* Something to do in a game. */
typedef struct Order {
    Verb verb;
    char move[24];    /* For VERB_MOVE, in any notation, */
    int ply;          /* with the number of plies that the mover has seen. */
    Token invitation; /* For VERB_JOIN, */
    Name name;        /* with the guest's name. */
} Order;

bool order_parse(Order *out, Verb verb, const char *body, size_t size, Error *error);
