#include "robot/bridge/bridge.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/clock.h"
#include "board/base/console.h"
#include "board/base/interrupt.h"
#include "board/base/thread.h"
#include "board/notation/coordinates.h"
#include "robot/bridge/arm_client.h"
#include "robot/bridge/time_reserve.h"
#include "uci/client.h"
#include "uci/input.h"
#include "uci/parse.h"

enum { POLL_INTERVAL_MS = 100, QUIT_GRACE_MS = 2000, MAX_SEARCHES = 64 };

#define OPTION_AT_ONCE "Robot Answers At Once"
#define OPTION_OPPONENT "Robot Moves Opponent"
#define OPTION_SETS_UP "Robot Sets Up"
#define OPTION_PAUSE "Robot Pause"
#define OPTION_RESUME "Robot Resume"
#define OPTION_MATCHES "Robot Table Matches"

typedef enum SearchPurpose { TO_PLAY, TO_PONDER, TO_ANALYSE } SearchPurpose;

/* A `go` that has yet to be answered. */
typedef struct PendingSearch {
    SearchPurpose purpose;
    bool is_endless, is_stopped;
    int64_t started_ms, deadline_ms; /* The latter counts from the former, or is NO_DEADLINE. */

    Game *game; /* NULL if the position was not understood. */
} PendingSearch;

typedef struct Bridge {
    UciOutput output;
    UciClient *engine;
    ArmClient arm;
    bool has_named_variant, lists_opponent;
    atomic_bool is_leaving, engine_has_ended;

    pthread_mutex_t lock; /* Over all below: the client's lines and the engine's meet here. */
    BridgeSettings settings;
    Game *game;
    bool has_position, is_small, is_chess960, is_analysing;
    PendingSearch searches[MAX_SEARCHES]; /* The oldest first. */
    int search_count;
} Bridge;

static Variant present_variant(const Bridge *bridge)
{
    if (bridge->is_small)
        return VARIANT_SMALL;
    return bridge->is_chess960 ? VARIANT_CHESS960 : VARIANT_CHESS;
}

static int submit(Bridge *bridge, Message *job)
{
    job->rules = bridge->settings.rules;
    return arm_client_submit(&bridge->arm, job);
}

/* ---- From the engine */

static void list_options(const Bridge *bridge)
{
    const BridgeSettings *settings = &bridge->settings;
    const char *const names[] = {OPTION_AT_ONCE, OPTION_OPPONENT, OPTION_SETS_UP};
    const bool values[] = {settings->answers_at_once, settings->rules.moves_opponent,
                           settings->rules.sets_up};

    for (int i = 0; i < LENGTH(names); i++)
        output_line(&bridge->output, "option name %s type check default %s", names[i],
                    values[i] ? "true" : "false");
    output_line(&bridge->output, "option name " OPTION_PAUSE " type spin default %d min 0 max %d",
                settings->rules.reminder_seconds, MAX_PAUSE_SECONDS);
    output_line(&bridge->output, "option name " OPTION_RESUME " type button");
    output_line(&bridge->output, "option name " OPTION_MATCHES " type button");
    if (!bridge->lists_opponent)
        output_line(&bridge->output, "option name UCI_Opponent type string default <empty>");
}

/* Searches are answered in order, so a later one is shown to the arm only when its turn comes. */
static void follow_first_search(Bridge *bridge)
{
    const PendingSearch *search = &bridge->searches[0];

    Message job = {.kind = MESSAGE_FOLLOW};

    if (bridge->search_count > 0 && search->purpose == TO_PLAY && search->game &&
        !bridge->is_leaving) {
        message_put_game(&job, search->game);
        submit(bridge, &job);
    }
}

static void take_best_move(Bridge *bridge, const char *line, Word text)
{
    PendingSearch search = {.purpose = TO_ANALYSE};
    HeldLine held = {.deadline_ms = INT64_MAX};

    if (bridge->search_count > 0) {
        search = bridge->searches[0];
        memmove(bridge->searches, bridge->searches + 1,
                (size_t)--bridge->search_count * sizeof search);
    }
    if (search.purpose == TO_PLAY && search.game && !bridge->is_leaving) {
        Move move = coordinates_parse(game_position(search.game), text);

        if (move != NO_MOVE)
            held.job = submit(bridge, &(Message){.kind = MESSAGE_PLAY, .moves = {move}});
        else if (!word_is(text, "0000") && !word_is(text, "(none)"))
            output_line(
                &bridge->output,
                "info string robot: the engine's move is not legal, so the arm stays still");
    }
    snprintf(held.text, sizeof held.text, "%s", line);
    held.is_hasty = bridge->settings.answers_at_once || search.is_stopped;
    if (search.deadline_ms != NO_DEADLINE)
        held.deadline_ms = search.started_ms + search.deadline_ms;
    arm_client_hold_line(&bridge->arm, held);
    game_destroy(search.game);
    follow_first_search(bridge);
}

static void take_engine_line(Bridge *bridge, const char *line)
{
    const char *cursor = line;
    Word first = word_next(&cursor), second = word_next(&cursor);

    pthread_mutex_lock(&bridge->lock);
    bridge->lists_opponent |= word_is(first, "option") && strstr(cursor, " UCI_Opponent ");
    if (word_is(first, "uciok"))
        list_options(bridge);
    if (word_is(first, "bestmove"))
        take_best_move(bridge, line, second);
    else if (word_is(first, "id") && word_is(second, "name"))
        output_line(&bridge->output, "%s (robot)", line);
    else
        output_line(&bridge->output, "%s", line);
    pthread_mutex_unlock(&bridge->lock);
}

static void *listen_to_engine(void *context)
{
    Bridge *bridge = context;
    int64_t stayed_until_ms = clock_now_ms();
    PipeStatus status = PIPE_OK;

    while (status != PIPE_CLOSED && clock_now_ms() - stayed_until_ms < QUIT_GRACE_MS) {
        char *line = NULL;
        Error error;

        status = uci_client_receive(bridge->engine, &line, POLL_INTERVAL_MS, &error);
        if (status == PIPE_OK)
            take_engine_line(bridge, line);
        if (!bridge->is_leaving)
            stayed_until_ms = clock_now_ms();
    }
    bridge->engine_has_ended = !bridge->is_leaving;
    return NULL;
}

/* ---- From the client */

static void set_flag(const Bridge *bridge, bool *flag, Word name, Word value)
{
    if (word_is_any_case(value, "true") || word_is_any_case(value, "false"))
        *flag = word_is_any_case(value, "true");
    else
        output_line(&bridge->output, "info string robot: %.*s is true or false", WORD_SHOWN(name));
}

/* Returns whether the option is the bridge's own, which the engine must not see. */
static bool take_option(Bridge *bridge, const char *arguments)
{
    BridgeSettings *settings = &bridge->settings;
    Word name, value;
    int64_t seconds = 0;

    if (!uci_parse_setoption(&name, &value, arguments, NULL))
        return false;
    if (word_is_any_case(name, "UCI_Chess960"))
        bridge->is_chess960 = word_is_any_case(value, "true");
    if (word_is_any_case(name, "UCI_Variant"))
        bridge->is_small = word_is_any_case(value, "small");
    if (word_is_any_case(name, "UCI_AnalyseMode"))
        bridge->is_analysing = word_is_any_case(value, "true");

    if (word_is_any_case(name, "UCI_Opponent")) {
        /* Another program has no hands, so nobody may be making its moves on the table. */
        settings->rules.asks_for_moves = memmem(value.start, (size_t)value.length, " computer", 9);
        return !bridge->lists_opponent;
    }
    if (word_is_any_case(name, OPTION_AT_ONCE))
        set_flag(bridge, &settings->answers_at_once, name, value);
    else if (word_is_any_case(name, OPTION_OPPONENT))
        set_flag(bridge, &settings->rules.moves_opponent, name, value);
    else if (word_is_any_case(name, OPTION_SETS_UP))
        set_flag(bridge, &settings->rules.sets_up, name, value);
    else if (word_is_any_case(name, OPTION_RESUME))
        submit(bridge, &(Message){.kind = MESSAGE_RESUME});
    else if (word_is_any_case(name, OPTION_MATCHES))
        submit(bridge, &(Message){.kind = MESSAGE_ACCEPT_TABLE});
    else if (!word_is_any_case(name, OPTION_PAUSE))
        return false;
    else if (word_to_integer(value, 0, MAX_PAUSE_SECONDS, &seconds))
        settings->rules.reminder_seconds = (int)seconds;
    else
        output_line(&bridge->output, "info string robot: " OPTION_PAUSE " is from 0 to %d seconds",
                    MAX_PAUSE_SECONDS);

    return true;
}

static void take_position(Bridge *bridge, const char *arguments)
{
    Error error;

    bridge->has_position =
        uci_parse_position(bridge->game, arguments, present_variant(bridge), &error);
    if (!bridge->has_position)
        output_line(&bridge->output, "info string robot: the arm will not move here: %s",
                    error.message);
}

static void take_go(Bridge *bridge, const char *arguments, TextBuffer *rewritten)
{
    const Position *position = game_position(bridge->game);
    GoParams go;

    uci_parse_go(&go, position, arguments, NULL);
    if (go.is_perft)
        return;

    SearchPurpose purpose = go.infinite || bridge->is_analysing ? TO_ANALYSE
                            : go.ponder                         ? TO_PONDER
                                                                : TO_PLAY;
    TimeReserve reserve = time_reserve_plan(&go.limits, position, bridge->settings.transfer_ms);

    if (purpose != TO_ANALYSE && bridge->has_position && !bridge->settings.answers_at_once)
        time_reserve_format_go(rewritten, arguments, position->side, &reserve.limits);
    bridge->searches[bridge->search_count++] =
        (PendingSearch){.purpose = purpose,
                        .is_endless = go.infinite || go.ponder,
                        .started_ms = clock_now_ms(),
                        .deadline_ms = reserve.deadline_ms,
                        .game = bridge->has_position ? game_copy(bridge->game) : NULL};
    if (bridge->search_count == 1)
        follow_first_search(bridge);
}

/* A ponder search that is stopped was about a move that never came. */
static void end_pondering(Bridge *bridge, SearchPurpose purpose)
{
    PendingSearch *search = &bridge->searches[int_max(bridge->search_count - 1, 0)];

    if (bridge->search_count == 0 || search->purpose != TO_PONDER)
        return;
    search->purpose = purpose;
    search->is_endless = false;
    search->started_ms = clock_now_ms();
    if (bridge->search_count == 1)
        follow_first_search(bridge);
}

/* The protocol has unknown words before a command passed over. */
static Word find_command(const char **cursor)
{
    static const char *const commands[] = {"uci",      "debug", "isready",    "setoption",
                                           "register", "go",    "ucinewgame", "position",
                                           "stop",     "quit",  "ponderhit"};
    Word word;

    while ((word = word_next(cursor)).length > 0) {
        for (int i = 0; i < LENGTH(commands); i++) {
            if (word_is(word, commands[i]))
                return word;
        }
    }
    return word;
}

static void take_stop(Bridge *bridge)
{
    end_pondering(bridge, TO_ANALYSE);
    for (int i = 0; i < bridge->search_count; i++)
        bridge->searches[i].is_stopped = true;
    arm_client_release_lines(&bridge->arm);
}

/* Returns whether the line is for the engine too, which gets `rewritten` instead if it has text. */
static bool take_command(Bridge *bridge, Word command, const char *arguments, TextBuffer *rewritten)
{
    if (word_is(command, "setoption"))
        return !take_option(bridge, arguments);
    if (word_is(command, "position"))
        take_position(bridge, arguments);
    else if (word_is(command, "go"))
        take_go(bridge, arguments, rewritten);
    else if (word_is(command, "ponderhit"))
        end_pondering(bridge, TO_PLAY);
    else if (word_is(command, "stop"))
        take_stop(bridge);
    else if (word_is(command, "ucinewgame"))
        submit(bridge, &(Message){.kind = MESSAGE_NEW_GAME});
    return true;
}

static bool can_go_on(const Bridge *bridge)
{
    return !bridge->engine_has_ended && !bridge->arm.has_ended && !interrupt_requested();
}

/* Waits until the engine owes at most so many answers, and stops a search that has no end. */
static void await_answers(Bridge *bridge, int most)
{
    for (bool owes = true; owes && can_go_on(bridge);) {
        pthread_mutex_lock(&bridge->lock);
        owes = bridge->search_count > most;

        bool must_stop = owes && bridge->searches[0].is_endless;

        pthread_mutex_unlock(&bridge->lock);
        if (must_stop)
            uci_client_send(bridge->engine, "stop", NULL);
        if (owes)
            clock_sleep_ms(POLL_INTERVAL_MS / 10);
    }
}

/* Once, before anything but `uci`: few clients know of small boards. */
static void name_variant(Bridge *bridge)
{
    if (bridge->is_small && !bridge->has_named_variant)
        uci_client_send(bridge->engine, "setoption name UCI_Variant value small", NULL);
    bridge->has_named_variant = true;
}

/* Returns false for `quit`. */
static bool take_client_line(Bridge *bridge, const char *line)
{
    const char *arguments = line;
    Word command = find_command(&arguments);

    if (word_is(command, "quit"))
        return false;
    await_answers(bridge, MAX_SEARCHES - 1);
    if (!can_go_on(bridge))
        return false;
    pthread_mutex_lock(&bridge->lock);

    TextBuffer rewritten = {0};
    bool is_for_engine = take_command(bridge, command, arguments, &rewritten);

    pthread_mutex_unlock(&bridge->lock);
    if (!word_is(command, "uci"))
        name_variant(bridge);
    if (is_for_engine)
        uci_client_send(bridge->engine, rewritten.text && !rewritten.failed ? rewritten.text : line,
                        NULL);
    text_buffer_release(&rewritten);
    return true;
}

static void listen_to_client(Bridge *bridge, char *line)
{
    LineState state = {0};

    for (PipeStatus status = PIPE_OK; status != PIPE_CLOSED && can_go_on(bridge);) {
        status = console_read_into(stdin, line, UCI_MAX_LINE_BYTES + 1, &state, POLL_INTERVAL_MS);
        if (status == PIPE_OK && state.too_long) {
            output_line(&bridge->output, "info string robot: a line was too long to read");
            bridge->has_position = false; /* It may have been one. */
        } else if (status == PIPE_OK && !take_client_line(bridge, text_trim(line))) {
            return;
        }
    }
    await_answers(bridge, 0);
}

static bool run_dialogue(Bridge *bridge, Error *error)
{

    char *line = malloc(UCI_MAX_LINE_BYTES + 1);
    pthread_t listener;
    bool has_started = line && thread_start(&listener, listen_to_engine, bridge);

    if (has_started) {
        listen_to_client(bridge, line);
        bridge->is_leaving = true;
        uci_client_send(bridge->engine, "quit", NULL);
        pthread_join(listener, NULL);
    }

    free(line);
    if (!has_started)
        return error_set(error, "there is no memory for the dialogue");
    return !bridge->engine_has_ended ||
           error_set(error, "the engine has ended unexpectedly. The arm has finished its move and "
                            "carries no piece; start the bridge again, from the same position");
}

bool bridge_serve(int channel, const Profile *profile, const char *engine_command,
                  BridgeSettings settings, Error *error)
{
    Bridge bridge = {.output = {.stream = stdout},
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .settings = settings,
                     .has_position = true};
    Position start;

    if (!arm_client_start(&bridge.arm, channel, &bridge.output, error))
        return false;
    bridge.is_small = profile_variant(profile) == VARIANT_SMALL;
    if (profile_position(&start, profile, NULL, error)) {
        bridge.game = game_create(&start, present_variant(&bridge));
        error_set(error, "there is no memory for the game");
    }
    bridge.engine = bridge.game ? uci_client_create(engine_command, error) : NULL;

    bool is_sound = bridge.engine && run_dialogue(&bridge, error);

    if (!arm_client_finish(&bridge.arm))
        is_sound = error_set(error, "the arm is holding still with its work unfinished; if --state "
                                    "was given, `torres-robot resume` finishes it");
    uci_client_destroy(bridge.engine);
    for (int i = 0; i < bridge.search_count; i++)
        game_destroy(bridge.searches[i].game);
    game_destroy(bridge.game);
    return is_sound;
}
