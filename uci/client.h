/* Starts and drives any UCI engine. */
#pragma once

#include "board/base/process.h"
#include "board/base/text.h"
#include "search/request.h"

enum { UCI_CLIENT_MAX_LINE = 1 << 16 };

typedef struct UciClient UciClient;

/* Runs the command as process_start() does, with no shell, and says nothing to it yet. */
UciClient *uci_client_create(const char *command, Error *error);

/* Sends `quit`, and kills an engine that stays. No other thread may be using it. May be NULL. */
void uci_client_destroy(UciClient *client);

/* ---- Raw lines. One thread may send while another receives. */

/* Adds the line end. Fails on an engine that has ended, or has long stopped reading. */
bool uci_client_send(UciClient *client, const char *line, Error *error);

/*
 * Gives the next line without its line end, cut at UCI_CLIENT_MAX_LINE. The caller may change it;
 * it lasts until the next call. The time-out may be 0 or WAIT_FOREVER. PIPE_CLOSED means that the
 * engine has ended and all it said has been given. Anything but PIPE_OK also sets the error.
 */
PipeStatus uci_client_receive(UciClient *client, char **line, int64_t timeout_ms, Error *error);

/* ---- Whole exchanges, for one thread that does both. Each gives up on Ctrl-C, if it is caught. */

/* Sends `uci`, and notes the name and the options. The calls below need it first. */
bool uci_client_handshake(UciClient *client, Error *error);

/* From `id name`; the command until then. */
const char *uci_client_name(const UciClient *client);

/* Option names are compared in any case. */
bool uci_client_has_option(const UciClient *client, const char *name);

/* Fails on an option that the engine did not list. `value` is NULL for a button. */
bool uci_client_set_option(UciClient *client, const char *name, const char *value, Error *error);

/* Selects the variant if the engine has it, sends `ucinewgame`, and waits until it is ready. */
bool uci_client_new_game(UciClient *client, Variant variant, Error *error);

typedef struct UciAnswer {
    Move move;   /* Legal. */
    Score score; /* For the mover: the engine's centipawns, a mate score, or NO_SCORE. */
} UciAnswer;

/*
 * Asks for a move in a game that is not over, within the limits' depth, mate, nodes and movetime
 * and the game's clock as of `now_ms`. `signals` may be NULL. An engine that overruns its time is
 * told to stop. Fails if it then stays silent, or ends, or names an illegal move.
 */
bool uci_client_search(UciClient *client, const Game *game, Limits limits, int64_t now_ms,
                       const SearchSignals *signals, UciAnswer *answer, Error *error);

/* Takes the score from an `info` line of the first variation; otherwise leaves it alone. */
void uci_client_read_score(const char *line, Score *score);
