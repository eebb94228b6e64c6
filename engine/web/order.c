#include "engine/web/order.h"

#include <cJSON.h>
#include <math.h>

#include "board/base/bsd.h"
#include "board/base/random.h"
#include "board/base/text.h"
#include "board/notation/fen.h"
#include "search/level.h"

enum { DEFAULT_LEVEL = 3 };

static const char *const mode_names[MODES] = {"engine", "local", "online"};

static int index_of(const char *name, const char *const *names, int count)
{
    int index = 0;

    while (index < count && strcmp(name, names[index]) != 0)
        index++;
    return index;
}

const char *mode_name(Mode mode)
{
    return mode_names[mode];
}

Mode mode_from_name(const char *name)
{
    return (Mode)index_of(name, mode_names, MODES);
}

const char *color_key(Color color)
{
    return color == WHITE ? "white" : "black";
}

Verb verb_from_name(const char *name)
{
    static const char *const names[VERBS] = {"join",          "move",           "resign",
                                             "offer-draw",    "decline-draw",   "claim-draw",
                                             "offer-rematch", "decline-rematch"};

    return (Verb)index_of(name, names, VERBS);
}

/* ---- Fields. One that is missing or null leaves its target alone. */

/* cJSON would end a string at a NUL, and so read something other than what was sent. */
static bool holds_nul(const char *body, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (body[i] == '\\' && size - i >= 6 && memcmp(body + i, "\\u0000", 6) == 0)
            return true;
        i += body[i] == '\\';
    }
    return memchr(body, '\0', size) != NULL;
}

static cJSON *parse_object(const char *body, size_t size, Error *error)
{
    char text[MAX_BODY_BYTES + 1] = "";
    cJSON *json = NULL;

    if (size > 0 && size <= MAX_BODY_BYTES && !holds_nul(body, size)) {
        memcpy(text, body, size);
        json = cJSON_ParseWithOpts(text, NULL, true);
    }
    if (cJSON_IsObject(json))
        return json;
    cJSON_Delete(json);
    error_set(error, "the body is not a JSON object");
    return NULL;
}

/* A misspelt field must not quietly give a different game. */
static bool has_only(const cJSON *json, const char *const *keys, int count, Error *error)
{
    for (const cJSON *field = json->child; field; field = field->next) {
        if (index_of(field->string, keys, count) == count)
            return error_set(error, "there is no field '%.40s'", field->string);
    }
    return true;
}

static const cJSON *field_of(const cJSON *json, const char *key)
{
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(json, key);

    return cJSON_IsNull(field) ? NULL : field;
}

static bool read_text(const cJSON *json, const char *key, const char **out, Error *error)
{
    const cJSON *field = field_of(json, key);

    if (field && !cJSON_IsString(field))
        return error_set(error, "'%s' must be a string", key);
    if (field)
        *out = text_trim(field->valuestring);
    return true;
}

static bool read_integer(const cJSON *json, const char *key, int low, int high, int *out,
                         Error *error)
{
    const cJSON *field = field_of(json, key);

    if (!field)
        return true;

    double value = cJSON_GetNumberValue(field);

    if (!(value >= low && value <= high && value == floor(value)))
        return error_set(error, "'%s' must be a whole number from %d to %d", key, low, high);
    *out = (int)value;
    return true;
}

static bool read_name(const cJSON *json, Name *name, Error *error)
{
    const char *text = "";
    int characters = 0;

    if (!read_text(json, "name", &text, error))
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

static bool read_mode(const cJSON *json, Mode *mode, Error *error)
{
    const char *text = "";

    if (!read_text(json, "mode", &text, error))
        return false;
    *mode = mode_from_name(text);
    return *mode != MODES || error_set(error, "'mode' must be engine, local or online");
}

static bool read_color(const cJSON *json, Color *color, Error *error)
{
    static const char *const names[] = {[WHITE] = "white", [BLACK] = "black", [COLORS] = "random"};
    const char *text = names[WHITE];

    if (!read_text(json, "color", &text, error))
        return false;
    *color = index_of(text, names, LENGTH(names));
    if (*color == COLORS)
        *color = (Color)(random_fresh_seed() & 1);
    return *color < COLORS || error_set(error, "'color' must be white, black or random");
}

static bool read_clock(const cJSON *json, TimeControl *control, Error *error)
{
    const char *text = "";

    return read_text(json, "clock", &text, error) &&
           (!*text || time_control_parse(control, text, error));
}

static bool read_start(const cJSON *json, Position *start, Error *error)
{
    const char *text = "";

    position_start(start);
    if (!read_text(json, "fen", &text, error))
        return false;
    if (*text && !fen_parse(start, text, VARIANT_CHESS, error))
        return error_prefix(error, "the position cannot be read");
    return !position_needs_chess960(start) ||
           error_set(error, "the position has the castling of Chess960");
}

bool setup_parse(Setup *out, const char *body, size_t size, Error *error)
{
    static const char *const keys[] = {"mode", "level", "color", "clock", "fen", "name"};
    Setup setup = {.level = DEFAULT_LEVEL};
    cJSON *json = parse_object(body, size, error);
    bool read = json && has_only(json, keys, LENGTH(keys), error) &&
                read_mode(json, &setup.mode, error) &&
                read_integer(json, "level", 1, LEVELS, &setup.level, error) &&
                read_color(json, &setup.color, error) && read_clock(json, &setup.control, error) &&
                read_start(json, &setup.start, error) && read_name(json, &setup.name, error);

    cJSON_Delete(json);
    if (read)
        *out = setup;
    return read;
}

/* ---- Orders. */

static bool read_move(const cJSON *json, Order *order, Error *error)
{
    static const char *const keys[] = {"move", "ply"};
    const char *text = "";

    order->ply = -1;
    if (!has_only(json, keys, LENGTH(keys), error) || !read_text(json, "move", &text, error) ||
        !read_integer(json, "ply", 0, MAX_GAME_PLIES, &order->ply, error))
        return false;
    if (!*text || order->ply < 0)
        return error_set(error, "a move needs 'move' and 'ply'");
    return strlcpy(order->move, text, sizeof order->move) < sizeof order->move ||
           error_set(error, "'%.20s...' is too long to be a move", text);
}

static bool read_join(const cJSON *json, Order *order, Error *error)
{
    static const char *const keys[] = {"invitation", "name"};
    const char *text = "";
    bool read = has_only(json, keys, LENGTH(keys), error) &&
                read_text(json, "invitation", &text, error) && read_name(json, &order->name, error);

    order->invitation = token_parse(text, SECRET_LENGTH);
    return read;
}

bool order_parse(Order *out, Verb verb, const char *body, size_t size, Error *error)
{
    Order order = {.verb = verb};
    cJSON *json = parse_object(body, size, error);
    bool read = json && (verb == VERB_MOVE   ? read_move(json, &order, error)
                         : verb == VERB_JOIN ? read_join(json, &order, error)
                                             : has_only(json, NULL, 0, error));

    cJSON_Delete(json);
    if (read)
        *out = order;
    return read;
}
