#include "engine/http/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/text.h"

/* ---- Reading. */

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

static bool has_only(const cJSON *json, const char *const *keys, Error *error)
{
    for (const cJSON *field = json->child; field; field = field->next) {
        const char *const *key = keys;

        while (*key && strcmp(*key, field->string) != 0)
            key++;
        if (!*key)
            return error_set(error, "there is no field '%.40s'", field->string);
    }
    return true;
}

cJSON *json_parse_object(const char *body, size_t size, const char *const *keys, Error *error)
{
    char *text = size > 0 && !holds_nul(body, size) ? strndup(body, size) : NULL;
    bool is_text = !text || text_is_utf8(text);
    cJSON *json = text && is_text ? cJSON_ParseWithOpts(text, NULL, true) : NULL;

    free(text);
    if (!json || !cJSON_IsObject(json))
        error_set(error, "the body is not %s", is_text ? "a JSON object" : "UTF-8");
    else if (has_only(json, keys, error))
        return json;
    cJSON_Delete(json);
    return NULL;
}

static const cJSON *field_of(const cJSON *json, const char *key)
{
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(json, key);

    return cJSON_IsNull(field) ? NULL : field;
}

bool json_read_text(const cJSON *json, const char *key, const char **out, Error *error)
{
    const cJSON *field = field_of(json, key);

    if (field && !cJSON_IsString(field))
        return error_set(error, "'%s' must be a string", key);
    if (field)
        *out = text_trim(field->valuestring);
    return true;
}

bool json_read_array(const cJSON *json, const char *key, const cJSON **out, Error *error)
{
    const cJSON *field = field_of(json, key);

    if (field && !cJSON_IsArray(field))
        return error_set(error, "'%s' must be an array", key);
    if (field)
        *out = field;
    return true;
}

bool json_read_integer(const cJSON *json, const char *key, int low, int high, int *out,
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

/* ---- Writing. */

Json json_add(Json parent, const char *key, cJSON *node)
{
    if (key ? cJSON_AddItemToObjectCS(parent.node, key, node)
            : cJSON_AddItemToArray(parent.node, node))
        return (Json){node, parent.failed};
    cJSON_Delete(node);
    *parent.failed = true;
    return (Json){NULL, parent.failed};
}

void json_add_text(Json parent, const char *key, const char *text)
{
    json_add(parent, key, cJSON_CreateString(text));
}

void json_add_text_or_null(Json parent, const char *key, const char *text)
{
    json_add(parent, key, *text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_add_number(Json parent, const char *key, int64_t number)
{
    json_add(parent, key, cJSON_CreateNumber((double)number));
}

char *json_finish(Json root)
{
    char *text = *root.failed ? NULL : cJSON_PrintUnformatted(root.node);

    cJSON_Delete(root.node);
    return text;
}
