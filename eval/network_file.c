#include "eval/network_file.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/bytes.h"
#include "board/base/embed.h"
#include "board/base/file.h"

static const char format_name[] = NETWORK_FORMAT_NAME;

enum {
    FORMAT_VERSION = 2,
    VERSION_1_HEADER_BYTES = sizeof format_name + 7 * sizeof(uint16_t),
    VERSION_2_EXTRA_BYTES = 2 * sizeof(uint16_t) + 3 * sizeof(uint64_t),
    CHECKSUM_BYTES = 4,
    MAX_OUTPUT_BIAS = 1 << 24
};

size_t network_file_size(NetworkShape shape)
{
    return VERSION_1_HEADER_BYTES + VERSION_2_EXTRA_BYTES + 2 * shape_weights(shape) +
           4 * (size_t)shape.output_buckets + CHECKSUM_BYTES;
}

/* Whether every number is within what the arithmetic and the file's fields allow. */
static bool numbers_are_sound(const Network *network)
{
    const int64_t largest_total = INT64_MAX / 4;
    NetworkShape shape = network->shape;
    const int64_t totals[] = {network->totals.positions, network->totals.games,
                              network->totals.core_ms};
    const int16_t *output_weights = network_row(network, shape_output_row(shape, 0));
    bool sound = true;

    for (int i = 0; i < 2; i++)
        sound = sound && int_min(network->wdl.midpoint[i], network->wdl.spread[i]) > 0 &&
                int_max(network->wdl.midpoint[i], network->wdl.spread[i]) <= UINT16_MAX;
    for (int i = 0; i < LENGTH(totals); i++)
        sound = sound && totals[i] >= 0 && totals[i] <= largest_total;
    for (int i = 0; i < 2 * shape.width * shape.output_buckets; i++)
        sound = sound && abs(output_weights[i]) <= MAX_OUTPUT_WEIGHT;
    for (int i = 0; i < shape.output_buckets; i++)
        sound = sound && llabs(network->output_biases[i]) <= MAX_OUTPUT_BIAS;
    return sound;
}

/* Returns the format's version, or 0. */
static int check_envelope(const uint8_t *bytes, size_t size, Error *error)
{
    if (size < VERSION_1_HEADER_BYTES + VERSION_2_EXTRA_BYTES + CHECKSUM_BYTES ||
        memcmp(bytes, format_name, sizeof format_name) != 0)
        return error_set(error, "not a Torres network");

    const uint8_t *cursor = bytes + sizeof format_name;
    int version = (int)bytes_take(&cursor, 2);

    if (version < 1 || version > FORMAT_VERSION)
        return error_set(error, "a network of format version %d; this Torres reads up to %d",
                         version, FORMAT_VERSION);
    cursor = bytes + size - CHECKSUM_BYTES;
    if (bytes_take(&cursor, CHECKSUM_BYTES) != bytes_crc32(bytes, size - CHECKSUM_BYTES))
        return error_set(error, "the network is damaged or cut short: its checksum is wrong");
    return version;
}

static Network read_header(const uint8_t **cursor, int version)
{
    Network header = {.shape.king_buckets = 1};

    header.shape.width = (int)bytes_take(cursor, 2);
    header.shape.output_buckets = (int)bytes_take(cursor, 2);
    for (int i = 0; i < 2; i++) {
        header.wdl.midpoint[i] = (int)bytes_take(cursor, 2);
        header.wdl.spread[i] = (int)bytes_take(cursor, 2);
    }
    if (version >= 2) {
        header.shape.king_buckets = (int)bytes_take(cursor, 2);
        header.shape.feature_units = (int)bytes_take(cursor, 2);
        header.totals.positions = (int64_t)bytes_take(cursor, 8);
        header.totals.games = (int64_t)bytes_take(cursor, 8);
        header.totals.core_ms = (int64_t)bytes_take(cursor, 8);
    }
    return header;
}

Network *network_parse(const uint8_t *bytes, size_t size, Error *error)
{
    int version = check_envelope(bytes, size, error);

    if (!version)
        return NULL;

    const uint8_t *cursor = bytes + sizeof format_name + 2;
    Network header = read_header(&cursor, version);

    if (!shape_check(header.shape, error))
        return NULL;
    if (size != network_file_size(header.shape) - (version == 1 ? VERSION_2_EXTRA_BYTES : 0)) {
        error_set(error, "the network's weights do not fit its shape");
        return NULL;
    }

    Network *network = network_create(header.shape, error);

    if (!network)
        return NULL;
    network->wdl = header.wdl;
    network->totals = header.totals;
    for (size_t i = 0, count = shape_weights(header.shape); i < count; i++)
        network->weights[i] = (int16_t)bytes_take(&cursor, 2);
    for (int i = 0; i < header.shape.output_buckets; i++)
        network->output_biases[i] = (int32_t)bytes_take(&cursor, 4);
    if (numbers_are_sound(network))
        return network;
    error_set(error, "the network has a number that is out of range");
    network_destroy(network);
    return NULL;
}

Network *network_load(const char *path, Error *error)
{
    size_t size = 0;
    uint8_t *bytes = file_read_all(path, network_file_size(LARGEST_NETWORK_SHAPE), &size, error);
    Network *network = bytes ? network_parse(bytes, size, error) : NULL;

    if (bytes && !network)
        error_prefix(error, "%s", path);
    free(bytes);
    return network;
}

static void write_header(uint8_t **cursor, const Network *network)
{
    memcpy(*cursor, format_name, sizeof format_name);
    *cursor += sizeof format_name;
    bytes_put(cursor, FORMAT_VERSION, 2);
    bytes_put(cursor, (uint64_t)network->shape.width, 2);
    bytes_put(cursor, (uint64_t)network->shape.output_buckets, 2);
    for (int i = 0; i < 2; i++) {
        bytes_put(cursor, (uint64_t)network->wdl.midpoint[i], 2);
        bytes_put(cursor, (uint64_t)network->wdl.spread[i], 2);
    }
    bytes_put(cursor, (uint64_t)network->shape.king_buckets, 2);
    bytes_put(cursor, (uint64_t)network->shape.feature_units, 2);
    bytes_put(cursor, (uint64_t)network->totals.positions, 8);
    bytes_put(cursor, (uint64_t)network->totals.games, 8);
    bytes_put(cursor, (uint64_t)network->totals.core_ms, 8);
}

bool network_save(const Network *network, const char *path, Error *error)
{
    if (!numbers_are_sound(network))
        return error_set(error, "%s: the network has a number that is out of range", path);

    size_t size = network_file_size(network->shape);
    uint8_t *bytes = malloc(size);
    uint8_t *cursor = bytes;

    if (!bytes)
        return error_set(error, "out of memory");
    write_header(&cursor, network);
    for (size_t i = 0, count = shape_weights(network->shape); i < count; i++)
        bytes_put(&cursor, (uint64_t)network->weights[i], 2);
    for (int i = 0; i < network->shape.output_buckets; i++)
        bytes_put(&cursor, (uint64_t)network->output_biases[i], 4);
    bytes_put(&cursor, bytes_crc32(bytes, size - CHECKSUM_BYTES), CHECKSUM_BYTES);

    bool saved = file_write_all(path, bytes, size, error);

    free(bytes);
    return saved;
}

EMBED_FILE(embedded_file, EMBEDDED_NETWORK);

static Network *embedded;

static void parse_embedded(void)
{
    embedded = network_parse(embedded_file, (size_t)(embedded_file_end - embedded_file), NULL);
}

const Network *network_embedded(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, parse_embedded);
    return embedded;
}
