#include "uci/client.h"

#include <inttypes.h>
#include <stdio.h>

#include "board/base/bsd.h"
#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "board/notation/coordinates.h"
#include "board/notation/fen.h"

enum {
    PATIENCE_MS = 30000, /* For anything but a search; some engines load big files first. */
    OVERRUN_MS = 1000,
    STOP_PATIENCE_MS = 10000,
    QUIT_PATIENCE_MS = 1000,
    LOOK_EVERY_MS = 20,
    OPTION_NAMES_BYTES = 1 << 15
};

struct UciClient {
    Process *process;
    char name[64];
    char option_names[OPTION_NAMES_BYTES]; /* Each ends with a NUL, and an empty one ends them. */
    size_t option_names_size;

    char unread[4096];
    size_t unread_start, unread_end;
    char line[UCI_CLIENT_MAX_LINE + 1];
    size_t line_length;
};

UciClient *uci_client_create(const char *command, Error *error)
{
    UciClient *client = calloc(1, sizeof *client);

    if (!client) {
        error_set(error, "out of memory");
        return NULL;
    }
    client->process = process_start(command, error);
    if (!client->process) {
        free(client);
        return NULL;
    }
    strlcpy(client->name, command, sizeof client->name);
    text_make_printable(client->name);
    return client;
}

void uci_client_destroy(UciClient *client)
{
    if (!client)
        return;
    process_write(client->process, "quit\n", 5, 0);
    process_destroy(client->process, QUIT_PATIENCE_MS);
    free(client);
}

const char *uci_client_name(const UciClient *client)
{
    return client->name;
}

/* ---- Raw lines. */

bool uci_client_send(UciClient *client, const char *line, Error *error)
{
    size_t length = strlen(line);
    char *whole = malloc(length + 2);

    if (!whole)
        return error_set(error, "out of memory");
    snprintf(whole, length + 2, "%s\n", line);

    PipeStatus status = process_write(client->process, whole, length + 1, PATIENCE_MS);

    free(whole);
    return status == PIPE_OK || error_set(error, "the engine has %s",
                                          status == PIPE_CLOSED ? "ended" : "stopped reading");
}

/* Moves unread bytes into the line, and says whether they completed it. */
static bool gather_line(UciClient *client)
{
    while (client->unread_start < client->unread_end) {
        char c = client->unread[client->unread_start++];

        if (c == '\n')
            return true;
        if (c != '\r' && c != '\0' && client->line_length < UCI_CLIENT_MAX_LINE)
            client->line[client->line_length++] = c;
    }
    return false;
}

PipeStatus uci_client_receive(UciClient *client, char **line, int64_t timeout_ms, Error *error)
{
    int64_t started_at_ms = clock_now_ms();

    for (int reads = 0; !gather_line(client); reads++) {
        int64_t left_ms = timeout_ms - (clock_now_ms() - started_at_ms);
        PipeStatus status = PIPE_TIMED_OUT;

        client->unread_start = client->unread_end = 0;
        if (timeout_ms < 0 || left_ms >= 0 || reads == 0)
            status = process_read(client->process, client->unread, sizeof client->unread,
                                  &client->unread_end,
                                  timeout_ms < 0 ? WAIT_FOREVER : int64_max(left_ms, 0));
        if (status == PIPE_CLOSED && client->line_length > 0)
            break;
        if (status != PIPE_OK) {
            error_set(error, "the engine %s", status == PIPE_CLOSED ? "has ended" : "is silent");
            return status;
        }
    }
    client->line[client->line_length] = '\0';
    client->line_length = 0;
    *line = client->line;
    return PIPE_OK;
}

/* ---- Setting up. */

static void note_name(UciClient *client, char *name)
{
    strlcpy(client->name, text_trim(name), sizeof client->name);
    text_make_printable(client->name);
}

static void note_option(UciClient *client, char *declaration)
{
    char *type = strstr(declaration, " type ");

    if (type)
        *type = '\0';

    const char *name = text_trim(declaration);
    size_t size = strlen(name) + 1;

    if (size > 1 && client->option_names_size + size < OPTION_NAMES_BYTES) {
        memcpy(client->option_names + client->option_names_size, name, size);
        client->option_names_size += size;
    }
}

/* Sends a command and reads up to its answer, noting what the engine says of itself. */
static bool exchange(UciClient *client, const char *command, const char *answer, Error *error)
{
    int64_t deadline_ms = clock_now_ms() + PATIENCE_MS;

    if (!uci_client_send(client, command, error))
        return false;
    while (clock_now_ms() < deadline_ms && !interrupt_requested()) {
        char *line = NULL;
        PipeStatus status = uci_client_receive(client, &line, LOOK_EVERY_MS, error);

        if (status == PIPE_CLOSED)
            return false;
        if (status != PIPE_OK)
            continue;

        const char *cursor = line;
        Word first = word_next(&cursor);
        bool names = word_is(word_next(&cursor), "name");

        if (word_is(first, answer))
            return true;
        if (names && word_is(first, "id"))
            note_name(client, line + (cursor - line));
        else if (names && word_is(first, "option"))
            note_option(client, line + (cursor - line));
    }
    return error_set(error, "the engine did not answer '%s' with '%s'", command, answer);
}

bool uci_client_handshake(UciClient *client, Error *error)
{
    return exchange(client, "uci", "uciok", error);
}

bool uci_client_has_option(const UciClient *client, const char *name)
{
    for (const char *known = client->option_names; *known; known += strlen(known) + 1) {
        if (word_is_any_case(word_of(name), known))
            return true;
    }
    return false;
}

bool uci_client_set_option(UciClient *client, const char *name, const char *value, Error *error)
{
    char line[2 * MAX_COMMAND_BYTES];
    int length = snprintf(line, sizeof line, "setoption name %s%s%s", name, value ? " value " : "",
                          value ? value : "");

    if (!uci_client_has_option(client, name))
        return error_set(error, "%s has no option '%.60s'", client->name, name);
    if (length >= (int)sizeof line || strpbrk(line, "\r\n"))
        return error_set(error, "the value of '%.60s' must be one short line", name);
    return uci_client_send(client, line, error);
}

/* An option is set if the engine has it, and may be missing only where it is not needed. */
static bool choose_rule(UciClient *client, const char *name, const char *value, bool needed,
                        Error *error)
{
    return (!needed && !uci_client_has_option(client, name)) ||
           uci_client_set_option(client, name, value, error);
}

bool uci_client_new_game(UciClient *client, Variant variant, Error *error)
{
    bool chess960 = variant == VARIANT_CHESS960;
    bool small = variant == VARIANT_SMALL;

    return choose_rule(client, "UCI_Variant", small ? "small" : "chess", small, error) &&
           choose_rule(client, "UCI_Chess960", chess960 ? "true" : "false", chess960, error) &&
           uci_client_send(client, "ucinewgame", error) &&
           exchange(client, "isready", "readyok", error);
}

/* ---- Searching. */

/* Engines do not take a pass among the moves, so the line starts after the last one. */
static int first_ply_to_send(const Game *game)
{
    int ply = game_plies(game);

    while (ply > 0 && game_move_at(game, ply - 1) != NO_MOVE)
        ply--;
    return ply;
}

static bool send_position(UciClient *client, const Game *game, Error *error)
{
    int first = first_ply_to_send(game);
    FenText fen = fen_format(game_position_at(game, first));
    bool chess960 = game_variant(game) == VARIANT_CHESS960;
    size_t size = sizeof fen + 32 + (size_t)game_plies(game) * sizeof " e7e8q";
    char *line = malloc(size);

    if (!line)
        return error_set(error, "out of memory");

    int length = strcmp(fen.text, variant_start_fen(VARIANT_CHESS)) == 0
                     ? snprintf(line, size, "position startpos")
                     : snprintf(line, size, "position fen %s", fen.text);

    for (int ply = first; ply < game_plies(game); ply++)
        length +=
            snprintf(line + length, size - (size_t)length, "%s %s", ply == first ? " moves" : "",
                     coordinates_format(game_move_at(game, ply), chess960).text);

    bool sent = uci_client_send(client, line, error);

    free(line);
    return sent;
}

static bool send_go(UciClient *client, const ChessClock *clock, Limits limits, int64_t now_ms,
                    Error *error)
{
    int64_t increment_ms = clock->control.increment_ms;
    const struct {
        const char *name;
        int64_t value;
    } parts[] = {
        {"wtime", clock->timed ? int64_max(chess_clock_remaining_ms(clock, WHITE, now_ms), 1) : 0},
        {"btime", clock->timed ? int64_max(chess_clock_remaining_ms(clock, BLACK, now_ms), 1) : 0},
        {"winc", increment_ms},
        {"binc", increment_ms},
        {"depth", limits.depth},
        {"mate", limits.mate},
        {"nodes", limits.nodes ? limits.nodes : limits.soft_nodes},
        {"movetime", limits.movetime_ms}};
    char line[32 * LENGTH(parts)] = "go";

    for (int i = 0; i < LENGTH(parts); i++) {
        size_t length = strlen(line);

        if (parts[i].value > 0)
            snprintf(line + length, sizeof line - length, " %s %" PRId64, parts[i].name,
                     parts[i].value);
    }
    return uci_client_send(client, line[2] ? line : "go infinite", error);
}

void uci_client_read_score(const char *line, Score *score)
{
    Score found = *score;
    int64_t value = 0;

    if (!word_is(word_next(&line), "info"))
        return;
    for (Word word; (word = word_next(&line)).length > 0 && !word_is(word, "string");) {
        if (word_is(word, "multipv") && !word_is(word_next(&line), "1"))
            return;
        if (word_is(word, "cp") && word_to_integer(word_next(&line), INT32_MIN, INT32_MAX, &value))
            found = int_clamp((int)value, -SCORE_MAX_EVAL, SCORE_MAX_EVAL);
        if (word_is(word, "mate") &&
            word_to_integer(word_next(&line), INT32_MIN, INT32_MAX, &value)) {
            int moves = int_clamp((int)value, -MAX_PLY / 2, MAX_PLY / 2);

            found = moves > 0 ? score_mate_in(2 * moves - 1) : score_mated_in(-2 * moves);
        }
    }
    *score = found;
}

static int64_t time_allowed_ms(const Game *game, Limits limits, int64_t now_ms)
{
    const ChessClock *clock = game_clock_view(game);
    int64_t allowed_ms = limits.movetime_ms > 0 ? limits.movetime_ms : INT64_MAX;

    if (clock->timed)
        allowed_ms = int64_min(allowed_ms,
                               chess_clock_remaining_ms(clock, game_position(game)->side, now_ms));
    return int64_min(allowed_ms, INT64_MAX / 2);
}

static bool read_best_move(Move *move, const Position *position, Word word, Error *error)
{
    *move = coordinates_parse(position, word);
    return *move != NO_MOVE || error_set(error, "the engine's move '%.*s' is illegal in %s",
                                         WORD_SHOWN(word), fen_format(position).text);
}

bool uci_client_search(UciClient *client, const Game *game, Limits limits, int64_t now_ms,
                       const SearchSignals *signals, UciAnswer *answer, Error *error)
{
    int64_t deadline_ms = clock_now_ms() + time_allowed_ms(game, limits, now_ms) + OVERRUN_MS;
    bool stopping = false;

    *answer = (UciAnswer){NO_MOVE, NO_SCORE};
    if (!send_position(client, game, error) ||
        !send_go(client, game_clock_view(game), limits, now_ms, error))
        return false;

    while (!stopping || clock_now_ms() < deadline_ms) {
        char *line = NULL;
        PipeStatus status = uci_client_receive(client, &line, LOOK_EVERY_MS, error);
        const char *cursor = status == PIPE_OK ? line : "";

        if (status == PIPE_CLOSED)
            return false;
        uci_client_read_score(cursor, &answer->score);
        if (word_is(word_next(&cursor), "bestmove"))
            return read_best_move(&answer->move, game_position(game), word_next(&cursor), error);

        if (!stopping && (clock_now_ms() >= deadline_ms || (signals && signals->stop) ||
                          interrupt_requested())) {
            stopping = true;
            deadline_ms = clock_now_ms() + STOP_PATIENCE_MS;
            if (!uci_client_send(client, "stop", error))
                return false;
        }
    }
    return error_set(error, "the engine gave no move, even when told to stop");
}
