#include "eval/train/checkpoint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/bytes.h"
#include "board/base/file.h"

static const char header[] = "TORRES-CHECKPOINT 1\n";

enum { HEADER_BYTES = sizeof header - 1, FIELD_BYTES = 2 + 2 + 4 + 8, MAX_FILE_BYTES = 16 << 20 };

typedef union FloatBits {
    uint32_t bits;
    float value;
} FloatBits;

/* The weights and the two moments are one block. */
static size_t float_count(const Model *model)
{
    return 3 * shape_size(model->shape);
}

/* The file has each of the three in a network's order. */
static float *float_at(const Model *model, size_t index)
{
    size_t within = index;

    while (within >= shape_size(model->shape))
        within -= shape_size(model->shape);
    return &model->weights[index - within + shape_place(model->shape, within)];
}

static size_t file_size(const Model *model)
{
    return HEADER_BYTES + FIELD_BYTES + 4 * float_count(model) + 4;
}

bool checkpoint_save(const Model *model, int epochs_done, const char *path, Error *error)
{
    size_t size = file_size(model);
    uint8_t *bytes = malloc(size);

    if (!bytes)
        return error_set(error, "out of memory");

    uint8_t *cursor = bytes + HEADER_BYTES;

    memcpy(bytes, header, HEADER_BYTES);
    bytes_put(&cursor, (uint64_t)model->shape.width, 2);
    bytes_put(&cursor, (uint64_t)model->shape.buckets, 2);
    bytes_put(&cursor, (uint64_t)epochs_done, 4);
    bytes_put(&cursor, (uint64_t)model->steps, 8);
    for (size_t i = 0; i < float_count(model); i++)
        bytes_put(&cursor, (FloatBits){.value = *float_at(model, i)}.bits, 4);
    bytes_put(&cursor, bytes_crc32(bytes, size - 4), 4);

    bool saved = file_write_all(path, bytes, size, error);

    free(bytes);
    return saved;
}

static float take_float(const uint8_t **cursor)
{
    return (FloatBits){.bits = (uint32_t)bytes_take(cursor, 4)}.value;
}

/* A larger weight would not round to a valid network, and a negative variance has no root. */
static bool floats_are_sound(const uint8_t *cursor, size_t weight_count)
{
    const float largest_weight = (MAX_OUTPUT_WEIGHT + 0.25F) / OUTPUT_ONE;

    for (size_t i = 0; i < 3 * weight_count; i++) {
        float value = take_float(&cursor);

        if (!isfinite(value) || (i < weight_count && fabsf(value) > largest_weight) ||
            (i >= 2 * weight_count && value < 0))
            return false;
    }
    return true;
}

static bool parse(Model *model, int *epochs_done, const uint8_t *bytes, size_t size, Error *error)
{
    if (size < HEADER_BYTES + FIELD_BYTES || memcmp(bytes, header, HEADER_BYTES) != 0)
        return error_set(error, "not a Torres checkpoint of version 1");

    const uint8_t *checksum = bytes + size - 4;
    const uint8_t *cursor = bytes + HEADER_BYTES;
    int width = (int)bytes_take(&cursor, 2);
    int buckets = (int)bytes_take(&cursor, 2);
    uint64_t epochs = bytes_take(&cursor, 4);
    uint64_t steps = bytes_take(&cursor, 8);

    if (bytes_take(&checksum, 4) != bytes_crc32(bytes, size - 4))
        return error_set(error, "the checkpoint is damaged or cut short: its checksum is wrong");
    if (width != model->shape.width || buckets != model->shape.buckets)
        return error_set(error, "the checkpoint is for --width %d --buckets %d", width, buckets);
    if (size != file_size(model) || epochs > INT32_MAX || steps > INT64_MAX / 2 ||
        !floats_are_sound(cursor, shape_size(model->shape)))
        return error_set(error, "the checkpoint's numbers do not fit its shape");

    for (size_t i = 0; i < float_count(model); i++)
        *float_at(model, i) = take_float(&cursor);
    model->steps = (int64_t)steps;
    *epochs_done = (int)epochs;
    return true;
}

bool checkpoint_load(Model *model, int *epochs_done, const char *path, Error *error)
{
    size_t size = 0;
    uint8_t *bytes = file_read_all(path, MAX_FILE_BYTES, &size, error);
    bool loaded =
        bytes && (parse(model, epochs_done, bytes, size, error) || error_prefix(error, "%s", path));

    free(bytes);
    return loaded;
}
