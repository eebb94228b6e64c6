#include "robot/page/actions.h"

#include "board/notation/coordinates.h"
#include "search/level.h"

static bool is_in_stage(const Exchange *exchange, Stage stage)
{
    return exchange->snapshot.stage == stage;
}

static bool require(bool is_possible, HttpError *error)
{
    return is_possible || HTTP_FAIL(error, HTTP_CONFLICT, "that cannot be done just now");
}

/* A tap that was meant for one question must never answer the next. */
static bool check_version(const Exchange *exchange, const cJSON *body, HttpError *error)
{
    int version = -1;

    if (!json_read_integer(body, "version", 0, INT32_MAX, &version, &error->cause))
        return false;
    return (version == exchange->version && exchange->command.kind == COMMAND_NONE) ||
           HTTP_FAIL(error, HTTP_CONFLICT, "things have moved on; look again");
}

static bool send_command(Exchange *exchange, PageCommand command)
{
    command.version = exchange->version;
    exchange->command = command;
    pthread_cond_signal(&exchange->command_arrived);
    return true;
}

static bool send_line(Exchange *exchange, const char *word, const char *move)
{
    PageCommand command = {.kind = COMMAND_LINE};

    snprintf(command.line.text, sizeof command.line.text, "%s%s", word, move);
    return send_command(exchange, command);
}

static bool read_move(Move *out, const Position *position, const cJSON *body, HttpError *error)
{
    const char *text = "";

    if (!json_read_text(body, "move", &text, &error->cause))
        return false;
    *out = coordinates_parse(position, word_of(text));
    return *out != NO_MOVE || error_set(&error->cause, "'%.20s' is not a legal move", text);
}

/* ---- The arm */

static bool take_stop(Exchange *exchange, const cJSON *body, HttpError *error)
{
    (void)body, (void)error;
    session_stop(exchange->session);
    exchange->stops++;
    return true;
}

static bool take_resume(Exchange *exchange, const cJSON *body, HttpError *error)
{
    PromptKind asked = exchange->snapshot.prompt.kind;
    int stops = -1;

    if (!check_version(exchange, body, error) ||
        !json_read_integer(body, "stops", 0, INT32_MAX, &stops, &error->cause))
        return false;
    if (stops != exchange->stops)
        return HTTP_FAIL(error, HTTP_CONFLICT, "Stop has been pressed since; look again");
    exchange->session->is_stopped = false;

    /* An empty line only wakes the session: a yes there would also lift any Stop that follows. */
    return (asked != PROMPT_HALTED && asked != PROMPT_STOPPED) ||
           send_line(exchange, asked == PROMPT_HALTED ? "yes" : "", "");
}

/* ---- The game */

static bool take_answer(Exchange *exchange, const cJSON *body, HttpError *error)
{
    static const char *const answers[] = {
        [PROMPT_GUESS] = "no",      [PROMPT_PUT_RIGHT] = "ok", [PROMPT_SHIFTED] = "ok",
        [PROMPT_IN_THE_WAY] = "ok", [PROMPT_CONFIRM] = "yes",  [PROMPT_HALTED] = "done"};
    const char *offered = answers[exchange->snapshot.prompt.kind];
    const char *word = "";

    if (!check_version(exchange, body, error) ||
        !json_read_text(body, "word", &word, &error->cause))
        return false;

    bool is_on_turn =
        is_in_stage(exchange, STAGE_PERSON) &&
        (strcmp(word, "undo") == 0 || strcmp(word, "draw") == 0 || strcmp(word, "resign") == 0);
    bool is_new_game = is_in_stage(exchange, STAGE_OVER) && strcmp(word, "new") == 0;

    return require(is_on_turn || is_new_game || (offered && strcmp(word, offered) == 0), error) &&
           send_line(exchange, word, "");
}

static bool take_move(Exchange *exchange, const cJSON *body, HttpError *error)
{
    Move move;

    return check_version(exchange, body, error) &&
           require(is_in_stage(exchange, STAGE_PERSON), error) &&
           read_move(&move, game_position(exchange->snapshot.game), body, error) &&
           send_line(exchange, "", coordinates_format(move, true).text);
}

static bool take_correction(Exchange *exchange, const cJSON *body, HttpError *error)
{
    const Game *game = exchange->snapshot.game;
    Move move;

    return check_version(exchange, body, error) && require(exchange->snapshot.may_correct, error) &&
           read_move(&move, game_position_at(game, game_plies(game) - 2), body, error) &&
           send_line(exchange, "correct ", coordinates_format(move, true).text);
}

/* ---- The set-up */

/* A game that is being resumed keeps its own settings. */
static bool take_start(Exchange *exchange, const cJSON *body, HttpError *error)
{
    PageCommand command = {.kind = COMMAND_START, .settings = exchange->snapshot.settings};
    GameSettings *settings = &command.settings;
    const char *color = NULL, *clock = NULL;

    if (!check_version(exchange, body, error) ||
        !require(is_in_stage(exchange, STAGE_SET_UP), error) ||
        !json_read_text(body, "color", &color, &error->cause) ||
        !json_read_text(body, "clock", &clock, &error->cause) ||
        !json_read_integer(body, "level", 1, LEVELS, &settings->level, &error->cause))
        return false;
    if (color && !side_parse(&settings->side, color))
        return error_set(&error->cause, "'color' is white, black or random");
    if (clock)
        settings->clock = (TimeControl){0};
    if (clock && *clock && !time_control_parse(&settings->clock, clock, &error->cause))
        return false;
    if (game_plies(exchange->snapshot.game) > 0)
        *settings = exchange->snapshot.settings;
    return send_command(exchange, command);
}

static bool take_corners(Exchange *exchange, const cJSON *body, HttpError *error)
{
    const Image *picture = &exchange->picture;
    PageCommand command = {.kind = COMMAND_CORNERS};
    const char *text = "";

    if (!check_version(exchange, body, error) ||
        !require(is_in_stage(exchange, STAGE_SET_UP) && picture->pixels, error) ||
        !json_read_text(body, "corners", &text, &error->cause))
        return false;
    command.has_grid = *text;
    if (*text &&
        !grid_parse(&command.grid, layout_geometry(exchange->snapshot.layout), text, &error->cause))
        return false;
    if (*text && !grid_is_within(&command.grid, picture->width, picture->height))
        return error_set(&error->cause, "the corners put part of the board outside the picture");
    return send_command(exchange, command);
}

/* ---- The simulated table */

static bool read_square(Square *out, const Layout *layout, const cJSON *body, const char *key,
                        HttpError *error)
{
    const char *text = "";

    if (!json_read_text(body, key, &text, &error->cause))
        return false;
    for (*out = 0; *out < SQUARES; ++*out) {
        if (layout_has_spot(layout, *out) && strcmp(text, square_name(*out).text) == 0)
            return true;
    }
    return error_set(&error->cause, "'%s' must be a square of the board", key);
}

static bool take_table_action(Exchange *exchange, const cJSON *body, TableActionKind kind,
                              HttpError *error)
{
    const Snapshot *snapshot = &exchange->snapshot;
    TableAction action = {.kind = kind};
    bool is_possible = is_in_stage(exchange, STAGE_PERSON) ||
                       (kind == TABLE_RESTORE && is_in_stage(exchange, STAGE_CHECKING));

    return check_version(exchange, body, error) &&
           require(exchange->table.act && is_possible, error) &&
           (kind != TABLE_PLAY ||
            read_move(&action.move, game_position(snapshot->game), body, error)) &&
           ((kind != TABLE_SHIFT && kind != TABLE_TOPPLE) ||
            read_square(&action.from, snapshot->layout, body, "from", error)) &&
           (kind != TABLE_SHIFT || read_square(&action.to, snapshot->layout, body, "to", error)) &&
           send_command(exchange, (PageCommand){.kind = COMMAND_TABLE, .action = action});
}

static bool take_table_move(Exchange *exchange, const cJSON *body, HttpError *error)
{
    return take_table_action(exchange, body, TABLE_PLAY, error);
}

static bool take_shift(Exchange *exchange, const cJSON *body, HttpError *error)
{
    return take_table_action(exchange, body, TABLE_SHIFT, error);
}

static bool take_topple(Exchange *exchange, const cJSON *body, HttpError *error)
{
    return take_table_action(exchange, body, TABLE_TOPPLE, error);
}

static bool take_restore(Exchange *exchange, const cJSON *body, HttpError *error)
{
    return take_table_action(exchange, body, TABLE_RESTORE, error);
}

static bool take_hand(Exchange *exchange, const cJSON *body, HttpError *error)
{
    const cJSON *over = cJSON_GetObjectItemCaseSensitive(body, "over");

    if (!require(exchange->table.hold_hand, error))
        return false;
    if (!cJSON_IsBool(over))
        return error_set(&error->cause, "'over' must be true or false");
    exchange->has_hand = cJSON_IsTrue(over);
    exchange->table.hold_hand(exchange->table.context, exchange->has_hand);
    return true;
}

const PageAction *page_action_named(const char *name)
{
    static const PageAction actions[] = {
        {"stop", {NULL}, take_stop},
        {"resume", {"version", "stops"}, take_resume},
        {"answer", {"version", "word"}, take_answer},
        {"move", {"version", "move"}, take_move},
        {"correct", {"version", "move"}, take_correction},
        {"start", {"version", "color", "level", "clock"}, take_start},
        {"corners", {"version", "corners"}, take_corners},
        {"sim/move", {"version", "move"}, take_table_move},
        {"sim/shift", {"version", "from", "to"}, take_shift},
        {"sim/topple", {"version", "from"}, take_topple},
        {"sim/restore", {"version"}, take_restore},
        {"sim/hand", {"over"}, take_hand},
    };

    for (int i = 0; i < LENGTH(actions); i++) {
        if (strcmp(name, actions[i].name) == 0)
            return &actions[i];
    }
    return NULL;
}
