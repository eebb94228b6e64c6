#include "eval/train/checkpoint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/bytes.h"
#include "board/base/file.h"

static const char header[] = CHECKPOINT_FORMAT_NAME "2\n";
static const char version_1_header[] = CHECKPOINT_FORMAT_NAME "1\n";

enum {
    HEADER_BYTES = sizeof header - 1,
    VERSION_1_FIELD_BYTES = 2 + 2 + 4 + 8,
    FIELD_BYTES = VERSION_1_FIELD_BYTES + 2 + 8 + 8 + 4 + 2 + 8,
    CHECKSUM_BYTES = 4,
    VERSION_1_ARRAYS = 3,
    ARRAYS = 6
};

typedef union FloatBits {
    uint32_t bits;
    float value;
} FloatBits;

/* A larger weight would not round to a valid network, and a negative variance has no root. */
typedef struct Array {
    FloatRow *rows;
    int tile_rows, feature_rows, biases;
    float low, high;
} Array;

/* In the file's order. */
static Array array_of(const Model *model, int index)
{
    const float weight = (MAX_OUTPUT_WEIGHT + 0.25F) / OUTPUT_ONE;
    const float any = 1e30F;
    int rows = shape_rows(model->shape);
    int factor_rows = model->shape.king_buckets > 1 ? NETWORK_INPUTS : 0;
    const Array arrays[ARRAYS] = {
        {model->weights, rows, FEATURE_ROWS, NETWORK_MAX_OUTPUT_BUCKETS, -weight, weight},
        {model->moments.momentum, rows, FEATURE_ROWS, NETWORK_MAX_OUTPUT_BUCKETS, -any, any},
        {model->moments.variance, rows, FEATURE_ROWS, NETWORK_MAX_OUTPUT_BUCKETS, 0, any},
        {model->average, rows, FEATURE_ROWS, NETWORK_MAX_OUTPUT_BUCKETS, -weight, weight},
        {model->factor_moments.momentum, factor_rows, 0, 0, -any, any},
        {model->factor_moments.variance, factor_rows, 0, 0, 0, any}};

    return arrays[index];
}

static size_t array_bytes(NetworkShape shape, int arrays)
{
    size_t floats = 0;

    for (int i = 0; i < arrays; i++) {
        Array array = array_of(&(Model){.shape = shape}, i);

        floats += (size_t)array.tile_rows * (size_t)shape.width +
                  (size_t)array.feature_rows * (size_t)shape.feature_units + (size_t)array.biases;
    }
    return floats * sizeof(float);
}

size_t checkpoint_file_size(NetworkShape shape)
{
    return HEADER_BYTES + FIELD_BYTES + array_bytes(shape, ARRAYS) + CHECKSUM_BYTES;
}

static int last_stretch(Array array, NetworkShape shape)
{
    return array.tile_rows * shape_tiles(shape) + array.feature_rows * shape_feature_tiles(shape);
}

/* The file has a network's order, row by row. Gives the Nth stretch of it, and its length. */
static float *stretch_at(Array array, NetworkShape shape, int n, int *length)
{
    *length = n == last_stretch(array, shape) ? array.biases : TILE_UNITS;
    if (n == last_stretch(array, shape))
        return array.rows[n];

    int feature_tiles = shape_feature_tiles(shape);
    int beyond = n - array.tile_rows * shape_tiles(shape);
    bool is_feature = beyond >= 0 && feature_tiles > 0;
    int tile = is_feature ? beyond % feature_tiles : n % shape_tiles(shape);
    int row = is_feature ? array.tile_rows + beyond / feature_tiles : n / shape_tiles(shape);

    return array
        .rows[tile * array.tile_rows + int_min(tile, feature_tiles) * array.feature_rows + row];
}

static void write_array(uint8_t **cursor, Array array, NetworkShape shape)
{
    for (int n = 0, length = 0; n <= last_stretch(array, shape); n++) {
        const float *values = stretch_at(array, shape, n, &length);

        for (int i = 0; i < length; i++)
            bytes_put(cursor, (FloatBits){.value = values[i]}.bits, 4);
    }
}

/* Returns whether every number is within its range. */
static bool read_array(const uint8_t **cursor, Array array, NetworkShape shape)
{
    bool sound = true;

    for (int n = 0, length = 0; n <= last_stretch(array, shape); n++) {
        float *values = stretch_at(array, shape, n, &length);

        for (int i = 0; i < length; i++) {
            values[i] = (FloatBits){.bits = (uint32_t)bytes_take(cursor, 4)}.value;
            sound = sound && values[i] >= array.low && values[i] <= array.high;
        }
    }
    return sound;
}

bool checkpoint_save(const Model *model, const TrainingProgress *run, const char *path,
                     Error *error)
{
    size_t size = checkpoint_file_size(model->shape);
    uint8_t *bytes = malloc(size);

    if (!bytes)
        return error_set(error, "out of memory");

    uint8_t *cursor = bytes + HEADER_BYTES;

    memcpy(bytes, header, HEADER_BYTES);
    bytes_put(&cursor, (uint64_t)model->shape.width, 2);
    bytes_put(&cursor, (uint64_t)model->shape.output_buckets, 2);
    bytes_put(&cursor, (uint64_t)run->epochs_done, 4);
    bytes_put(&cursor, (uint64_t)model->steps, 8);
    bytes_put(&cursor, (uint64_t)model->shape.king_buckets, 2);
    bytes_put(&cursor, (uint64_t)run->positions_done, 8);
    bytes_put(&cursor, run->data_and_settings_id, 8);
    bytes_put(&cursor, run->start_id, 4);
    bytes_put(&cursor, (uint64_t)model->shape.feature_units, 2);
    bytes_put(&cursor, model->grown_tiles, 8);
    for (int i = 0; i < ARRAYS; i++)
        write_array(&cursor, array_of(model, i), model->shape);
    bytes_put(&cursor, bytes_crc32(bytes, size - CHECKSUM_BYTES), CHECKSUM_BYTES);

    bool saved = file_write_all(path, bytes, size, error);

    free(bytes);
    return saved;
}

/* Returns the format's version, or 0. */
static int check_envelope(const uint8_t *bytes, size_t size, Error *error)
{
    if (size < HEADER_BYTES + FIELD_BYTES + CHECKSUM_BYTES ||
        (memcmp(bytes, header, HEADER_BYTES) != 0 &&
         memcmp(bytes, version_1_header, HEADER_BYTES) != 0))
        return error_set(error, "not a Torres checkpoint of version 1 or 2");

    const uint8_t *checksum = bytes + size - CHECKSUM_BYTES;

    if (bytes_take(&checksum, CHECKSUM_BYTES) != bytes_crc32(bytes, size - CHECKSUM_BYTES))
        return error_set(error, "the checkpoint is damaged or cut short: its checksum is wrong");
    return memcmp(bytes, header, HEADER_BYTES) == 0 ? 2 : 1;
}

static bool parse(Model *model, TrainingProgress *run, const uint8_t *bytes, size_t size,
                  Error *error)
{
    int version = check_envelope(bytes, size, error);
    int arrays = version == 1 ? VERSION_1_ARRAYS : ARRAYS;
    NetworkShape shape = {.king_buckets = 1};

    if (!version)
        return false;

    const uint8_t *cursor = bytes + HEADER_BYTES;

    shape.width = (int)bytes_take(&cursor, 2);
    shape.output_buckets = (int)bytes_take(&cursor, 2);
    run->epochs_done = (int)bytes_take(&cursor, 4);

    int64_t steps = (int64_t)bytes_take(&cursor, 8);
    uint64_t grown_tiles = 0;

    if (version >= 2) {
        shape.king_buckets = (int)bytes_take(&cursor, 2);
        run->positions_done = (int64_t)bytes_take(&cursor, 8);
        run->data_and_settings_id = bytes_take(&cursor, 8);
        run->start_id = (uint32_t)bytes_take(&cursor, 4);
        shape.feature_units = (int)bytes_take(&cursor, 2);
        grown_tiles = bytes_take(&cursor, 8);
    }

    bool sound = shape_check(shape, NULL) && run->epochs_done >= 0 && run->positions_done >= 0 &&
                 steps >= 0 && steps <= INT64_MAX / 2 &&
                 size == (size_t)(cursor - bytes) + array_bytes(shape, arrays) + CHECKSUM_BYTES;

    if (sound && !model_init(model, shape, error))
        return false;
    for (int i = 0; sound && i < arrays; i++)
        sound = read_array(&cursor, array_of(model, i), shape);
    if (!sound)
        return error_set(error, "the checkpoint's numbers do not fit its shape");
    if (version == 1)
        memcpy(model->average, model->weights, shape_array_rows(shape) * sizeof(FloatRow));
    model->steps = steps;
    model->grown_tiles = grown_tiles;
    return true;
}

bool checkpoint_load(Model *model, TrainingProgress *run, const char *path, Error *error)
{
    Model loaded = {0};
    TrainingProgress state = {0};
    size_t size = 0;
    uint8_t *bytes = file_read_all(path, checkpoint_file_size(LARGEST_NETWORK_SHAPE), &size, error);
    bool sound =
        bytes && (parse(&loaded, &state, bytes, size, error) || error_prefix(error, "%s", path));

    free(bytes);
    if (!sound) {
        model_release(&loaded);
        return false;
    }
    *model = loaded;
    *run = state;
    return true;
}
