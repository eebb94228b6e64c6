#include "uci/server.h"

#include <stdlib.h>

#include "board/base/command.h"
#include "board/base/memory.h"
#include "eval/evaluator.h"
#include "uci/input.h"
#include "uci/job.h"

typedef struct UciServer {
    UciSettings settings;
    Game *game;
    bool game_is_valid;
    SearchJob job;
    bool quits;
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
    job_stop(&server->job);
}

static void ponderhit(UciServer *server)
{
    job_ponderhit(&server->job);
}

static void quit(UciServer *server)
{
    /* A script that pipes in "go perft" and "quit" wants its count. */
    if (!server->job.order.is_perft)
        job_stop(&server->job);
    server->quits = true;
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

static bool go(UciServer *server, const char *arguments, Error *error)
{
    GoParams order;
    bool sound = uci_parse_go(&order, game_position(server->game), arguments, error);

    if (order.is_perft && (!sound || !require_position(server, error)))
        return false;
    if (!sound) { /* The message goes out before the search's own lines. */
        error_prefix(error, "go");
        output_error(output_of(server), error);
    }
    return job_start(&server->job, &server->settings, server->game_is_valid ? server->game : NULL,
                     &order, error);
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

/* A command with neither function is accepted and has no effect. */
typedef struct Handler {
    const char *name;
    void (*at_once)(UciServer *server);
    bool (*when_idle)(UciServer *server, const char *arguments, Error *error);
} Handler;

static const Handler handlers[] = {
    {"uci", .at_once = identify},
    {"isready", .at_once = say_ready},
    {"stop", .at_once = stop},
    {"ponderhit", .at_once = ponderhit},
    {"quit", .at_once = quit},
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

static bool obey(UciServer *server, const char *line, Error *error)
{
    const char *arguments = line;
    const Handler *handler = find_handler(&arguments);
    Word first = word_next(&line);

    if (!handler)
        return first.length == 0 || error_set(error, "unknown command '%.*s'", WORD_SHOWN(first));
    if (handler->at_once)
        handler->at_once(server);
    if (!handler->when_idle)
        return true;

    job_finish(&server->job);
    return handler->when_idle(server, arguments, error) || error_prefix(error, "%s", handler->name);
}

static void converse(UciServer *server, FILE *input, char *line)
{
    while (!server->quits) {
        Error error;
        ReadStatus status = uci_read_line(input, line, &error);

        if (status == READ_END)
            break;
        if (status == READ_FAILED || !obey(server, line, &error))
            output_error(output_of(server), &error);
    }
    job_finish(&server->job);
}

bool uci_serve(FILE *input, FILE *output, Error *error)
{
    Position start;

    position_start(&start);

    UciServer server = {
        .game = game_create(&start, VARIANT_CHESS), .game_is_valid = true, .job = JOB_INITIAL};
    char *line = malloc(UCI_MAX_LINE_BYTES + 1);
    bool ready = settings_init(&server.settings, output, error) &&
                 ((server.game && line) || error_set(error, "out of memory"));

    server.job.random = random_stream((uint64_t)random_fresh_seed(), 0);
    if (ready)
        converse(&server, input, line);
    settings_release(&server.settings);
    game_destroy(server.game);
    free(line);
    return ready;
}
