#include "uci/server.h"

#include <stdlib.h>

#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/memory.h"
#include "board/base/thread.h"
#include "eval/evaluator.h"
#include "uci/command_queue.h"
#include "uci/go.h"
#include "uci/input.h"

typedef struct UciServer {
    UciSettings settings;
    Game *game;
    bool game_is_valid;
    Random random;
    CommandQueue queue;
    const QueuedLine *line;   /* The one being carried out. */
    int64_t searched_till_us; /* A `go` that had to wait for another has its time from then. */
} UciServer;

static const UciOutput *output_of(const UciServer *server)
{
    return &server->settings.output;
}

static bool require_position(const UciServer *server, Error *error)
{
    return server->game_is_valid ||
           error_set(error, "there is no position, as the last one was refused");
}

static void identify(UciServer *server)
{
    output_line(output_of(server), "id name Torres " TORRES_VERSION);
    output_line(output_of(server), "id author the Torres authors");
    settings_list(&server->settings);
    output_line(output_of(server), "uciok");
}

static void say_ready(UciServer *server)
{
    output_line(output_of(server), "readyok");
}

static void stop(UciServer *server)
{
    command_queue_stop(&server->queue);
}

static void ponderhit(UciServer *server)
{
    command_queue_ponderhit(&server->queue);
}

static void quit(UciServer *server)
{
    command_queue_close(&server->queue, true);
}

static bool set_position(UciServer *server, const char *arguments, Error *error)
{
    server->game_is_valid =
        uci_parse_position(server->game, arguments, settings_variant(&server->settings), error);
    return server->game_is_valid;
}

static bool new_game(UciServer *server, const char *arguments, Error *error)
{
    (void)arguments, (void)error;
    searcher_clear(server->settings.searcher);
    return true;
}

static bool set_option(UciServer *server, const char *arguments, Error *error)
{
    bool was_small = server->settings.small_board;
    Word name;
    Word value;

    if (!uci_parse_setoption(&name, &value, arguments, error) ||
        !settings_set(&server->settings, name, value, error))
        return false;
    return server->settings.small_board == was_small || set_position(server, "startpos", error);
}

static void carry_out(UciServer *server, const char *line, bool too_long);

static void answer_all(UciServer *server, QueuedLine *lines)
{
    for (QueuedLine *next = NULL; lines; lines = next) {
        next = lines->next;
        carry_out(server, lines->text, lines->too_long);
        free(lines);
    }
}

static bool go(UciServer *server, const char *arguments, Error *error)
{
    GoParams params;
    bool sound = uci_parse_go(&params, game_position(server->game), arguments, error);
    GoContext call = {
        &server->settings, server->game,
        &params,           &server->queue.signals,
        &server->random,   int64_max(server->line->read_at_us, server->searched_till_us)};
    SearchReport report = {.best_move = NO_MOVE};

    if (params.is_perft && (!sound || !require_position(server, error)))
        return false;
    if (!sound) { /* The message goes out before the search's own lines. */
        error_prefix(error, "go");
        output_error(output_of(server), error);
    }
    answer_all(server, command_queue_begin_search(&server->queue, server->line, &params));
    if (params.is_perft)
        go_perft(&call);
    else if (server->game_is_valid)
        report = go_search(&call);
    command_queue_end_search(&server->queue);
    if (!params.is_perft)
        output_best_move(output_of(server), &report);
    server->searched_till_us = clock_now_us();
    return true;
}

static bool display(UciServer *server, const char *arguments, Error *error)
{
    (void)arguments;
    if (!require_position(server, error))
        return false;
    output_position(output_of(server), game_position(server->game));
    return true;
}

static int centipawns_for_white(Evaluator *evaluator, const Position *position,
                                const Network *network)
{
    evaluator_start(evaluator, position, network);

    Score score = evaluator_score(evaluator, position);

    return wdl_centipawns(evaluator_wdl_model(position, network),
                          position->side == WHITE ? score : -score);
}

static bool evaluate(UciServer *server, const char *arguments, Error *error)
{
    const Position *position = game_position(server->game);
    const Network *network = network_for(position, server->settings.choice.network);

    (void)arguments;
    if (!require_position(server, error))
        return false;

    Evaluator *evaluator = memory_allocate_aligned(sizeof *evaluator);

    if (!evaluator)
        return error_set(error, "out of memory");
    output_line(output_of(server), "Classical evaluation: %+d cp for White",
                centipawns_for_white(evaluator, position, NULL));
    if (network)
        output_line(output_of(server), "Network evaluation: %+d cp for White (%d wide, %s)",
                    centipawns_for_white(evaluator, position, network), network->shape.width,
                    kernels_best()->name);
    if (network)
        output_line(output_of(server), "Network: %s", network_describe(network).text);
    memory_free_aligned(evaluator);
    return true;
}

/* A command with no function is accepted and has no effect. */
typedef struct Handler {
    const char *name;
    void (*signal)(UciServer *server);    /* On the reader's thread, as soon as it is read. */
    void (*immediate)(UciServer *server); /* In its turn, or at once during a search. */
    bool (*when_idle)(UciServer *server, const char *arguments, Error *error);
} Handler;

static const Handler handlers[] = {
    {"uci", .immediate = identify},
    {"isready", .immediate = say_ready},
    {"stop", .signal = stop},
    {"ponderhit", .signal = ponderhit},
    {"quit", .signal = quit},
    {"position", .when_idle = set_position},
    {"ucinewgame", .when_idle = new_game},
    {"setoption", .when_idle = set_option},
    {"go", .when_idle = go},
    {"d", .when_idle = display},
    {"eval", .when_idle = evaluate},
    {.name = "debug"},
    {.name = "register"},
};

/* The protocol says to pass over unknown words until a command is found. */
static const Handler *find_handler(const char **cursor)
{
    for (Word word; (word = word_next(cursor)).length > 0;) {
        for (int i = 0; i < LENGTH(handlers); i++) {
            if (word_is(word, handlers[i].name))
                return &handlers[i];
        }
    }
    return NULL;
}

static bool obey(UciServer *server, const char *line, bool too_long, Error *error)
{
    const char *arguments = line;
    const Handler *handler = find_handler(&arguments);
    Word first = word_next(&line);

    if (too_long && handler && handler->when_idle == set_position)
        server->game_is_valid = false;
    if (too_long)
        return error_set(error, "the line is longer than %d bytes", UCI_MAX_LINE_BYTES);
    if (!handler)
        return first.length == 0 || error_set(error, "unknown command '%.*s'", WORD_SHOWN(first));
    if (handler->signal)
        handler->signal(server);
    if (handler->immediate)
        handler->immediate(server);
    return !handler->when_idle || handler->when_idle(server, arguments, error) ||
           error_prefix(error, "%s", handler->name);
}

static void carry_out(UciServer *server, const char *line, bool too_long)
{
    Error error;

    debug_log_input(output_of(server)->log, line);
    if (!obey(server, line, too_long, &error))
        output_error(output_of(server), &error);
}

static void *carry_out_queue(void *argument)
{
    UciServer *server = argument;

    for (QueuedLine *line; (line = command_queue_pop(&server->queue));) {
        server->line = line;
        carry_out(server, line->text, line->too_long);
        free(line);
    }
    return NULL;
}

static void read_lines(UciServer *server, FILE *input, char *line)
{
    for (ReadStatus status; (status = uci_read_line(input, line, NULL)) != READ_END;) {
        const Handler *handler = find_handler(&(const char *){line});
        bool too_long = status == READ_FAILED;
        bool is_signal = handler && handler->signal && !too_long;
        bool is_immediate = !handler || !handler->when_idle;

        if (!is_signal && command_queue_push(&server->queue, line, is_immediate, too_long))
            continue;
        if (is_immediate)
            carry_out(server, line, too_long);
        else
            output_error(output_of(server), &(Error){"out of memory"});
        if (is_signal && handler->signal == quit)
            return;
    }
    command_queue_close(&server->queue, false);
}

bool uci_serve(FILE *input, FILE *output, Error *error)
{
    Position start;

    position_start(&start);

    UciServer server = {.game = game_create(&start, VARIANT_CHESS),
                        .game_is_valid = true,
                        .random = random_stream((uint64_t)random_fresh_seed(), 0),
                        .queue = COMMAND_QUEUE_INITIAL};
    char *line = malloc(UCI_MAX_LINE_BYTES + 1);
    pthread_t thread;
    bool ready = settings_init(&server.settings, output, error) &&
                 ((server.game && line) || error_set(error, "out of memory")) &&
                 (thread_start(&thread, carry_out_queue, &server) ||
                  error_set(error, "the system has no thread left to search with"));

    if (ready) {
        read_lines(&server, input, line);
        pthread_join(thread, NULL);
    }
    settings_release(&server.settings);
    game_destroy(server.game);
    free(line);
    return ready;
}
