#include "engine/web/action.h"

#include "board/base/bsd.h"
#include "board/base/random.h"
#include "board/base/text.h"
#include "engine/web/position_json.h"
#include "search/level.h"

enum { DEFAULT_LEVEL = 3 };

static const char *const mode_names[MODES] = {"engine", "local", "online", "imported"};

static int index_of(const char *name, const char *const *names, int count)
{
    int index = 0;

    while (index < count && strcmp(name, names[index]) != 0)
        index++;
    return index;
}

const char *mode_name(GameMode mode)
{
    return mode_names[mode];
}

GameMode mode_from_name(const char *name)
{
    return (GameMode)index_of(name, mode_names, MODES);
}

static bool read_name(const cJSON *json, PlayerName *name, Error *error)
{
    const char *text = "";
    int characters = 0;

    if (!json_read_text(json, "name", &text, error))
        return false;
    for (const char *cursor = text; *cursor; characters++)
        cursor += int_max(text_utf8_length(cursor), 1);
    if (characters > MAX_NAME_CHARACTERS)
        return error_set(error, "a name has at most %d characters", MAX_NAME_CHARACTERS);
    strlcpy(name->text, text, sizeof name->text);
    text_make_printable(name->text);
    return strcmp(name->text, text) == 0 || error_set(error, "the name is not printable text");
}

/* ---- A new game. */

static bool read_mode(const cJSON *json, GameMode *mode, Error *error)
{
    const char *text = "";

    if (!json_read_text(json, "mode", &text, error))
        return false;
    *mode = mode_from_name(text);
    return *mode < MODE_IMPORTED || error_set(error, "'mode' must be engine, local or online");
}

static bool read_color(const cJSON *json, Color *color, Error *error)
{
    static const char *const names[] = {[WHITE] = "white", [BLACK] = "black", [COLORS] = "random"};
    const char *text = names[WHITE];

    if (!json_read_text(json, "color", &text, error))
        return false;
    *color = index_of(text, names, LENGTH(names));
    if (*color == COLORS)
        *color = (Color)(random_fresh_seed() & 1);
    return *color < COLORS || error_set(error, "'color' must be white, black or random");
}

static bool read_clock(const cJSON *json, TimeControl *control, Error *error)
{
    const char *text = "";

    return json_read_text(json, "clock", &text, error) &&
           (!*text || time_control_parse(control, text, error));
}

bool game_settings_parse(GameSettings *out, const char *body, size_t size, Error *error)
{
    static const char *const keys[] = {"mode", "level", "color", "clock", "fen", "name", NULL};
    GameSettings settings = {.level = DEFAULT_LEVEL};
    cJSON *json = json_parse_object(body, size, keys, error);
    bool read = json && read_mode(json, &settings.mode, error) &&
                json_read_integer(json, "level", 1, LEVELS, &settings.level, error) &&
                read_color(json, &settings.color, error) &&
                read_clock(json, &settings.control, error) &&
                position_json_read_fen(json, &settings.start, error) &&
                read_name(json, &settings.name, error);

    cJSON_Delete(json);
    if (read)
        *out = settings;
    return read;
}

/* ---- Actions. */

static bool read_move(const cJSON *json, GameAction *action, Error *error)
{
    const char *text = "";

    action->ply = -1;
    if (!json_read_text(json, "move", &text, error) ||
        !json_read_integer(json, "ply", 0, MAX_GAME_PLIES, &action->ply, error))
        return false;
    if (!*text || action->ply < 0)
        return error_set(error, "a move needs 'move' and 'ply'");
    return strlcpy(action->move, text, sizeof action->move) < sizeof action->move ||
           error_set(error, "'%.20s...' is too long to be a move", text);
}

static bool read_join(const cJSON *json, GameAction *action, Error *error)
{
    const char *text = "";
    bool read =
        json_read_text(json, "invitation", &text, error) && read_name(json, &action->name, error);

    action->invitation = token_parse(text, SECRET_LENGTH);
    return read;
}

bool game_action_parse(GameAction *out, ActionKind kind, const char *body, size_t size,
                       Error *error)
{
    static const char *const move_keys[] = {"move", "ply", NULL};
    static const char *const join_keys[] = {"invitation", "name", NULL};
    static const char *const no_keys[] = {NULL};
    GameAction action = {.kind = kind};
    cJSON *json = json_parse_object(body, size,
                                    kind == GAME_MOVE   ? move_keys
                                    : kind == GAME_JOIN ? join_keys
                                                        : no_keys,
                                    error);
    bool read = json && (kind != GAME_MOVE || read_move(json, &action, error)) &&
                (kind != GAME_JOIN || read_join(json, &action, error));

    cJSON_Delete(json);
    if (read)
        *out = action;
    return read;
}
