/* Reading and writing JSON bodies with cJSON. */
#pragma once

#include <cJSON.h>

#include "board/base/error.h"

/* ---- Reading. A field that is missing or null leaves its target alone. */

/*
 * An object with no fields but `keys`, which ends with NULL, so that a misspelt one is an error.
 * The caller frees it with cJSON_Delete().
 */
cJSON *json_parse_object(const char *body, size_t size, const char *const *keys, Error *error);

/* Text is trimmed, and lasts as long as the object. */
bool json_read_text(const cJSON *json, const char *key, const char **out, Error *error);
bool json_read_array(const cJSON *json, const char *key, const cJSON **out, Error *error);
bool json_read_integer(const cJSON *json, const char *key, int low, int high, int *out,
                       Error *error);

/* ---- Writing. If any part fails for lack of memory, json_finish() fails. */

typedef struct Json {
    cJSON *node;
    bool *failed;
} Json;

/* A new object, to be finished in the same block. */
#define JSON_ROOT() ((Json){cJSON_CreateObject(), &(bool){false}})

/* With a NULL key, the parent is an array. Keys are not copied. */
Json json_add(Json parent, const char *key, cJSON *node);
void json_add_text(Json parent, const char *key, const char *text);
void json_add_number(Json parent, const char *key, int64_t number);

/* Empty text becomes null. */
void json_add_text_or_null(Json parent, const char *key, const char *text);

/* Frees the tree. Returns one line for the caller to free(), or NULL. */
char *json_finish(Json root);
