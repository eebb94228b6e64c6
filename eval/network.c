#include "eval/network.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/bytes.h"
#include "board/base/embed.h"
#include "board/base/file.h"
#include "board/base/memory.h"

static const char format_name[] = "TORRES-NETWORK\n";

enum {
    FORMAT_VERSION = 1,
    HEADER_BYTES = sizeof format_name + 7 * sizeof(uint16_t),
    CHECKSUM_BYTES = 4,
    MAX_FILE_BYTES = 4 << 20,
    MAX_OUTPUT_BIAS = 1 << 24
};

/* The three arrays lie end to end, in memory as in the file. */
static size_t weight_count(int width, int buckets)
{
    return (size_t)width * (size_t)(NETWORK_INPUTS + 1 + 2 * buckets);
}

static size_t file_size(const Network *network)
{
    return HEADER_BYTES + 2 * weight_count(network->width, network->buckets) +
           4 * (size_t)network->buckets + CHECKSUM_BYTES;
}

Network *network_create(int width, int buckets, Error *error)
{
    if (width < NETWORK_WIDTH_STEP || width > NETWORK_MAX_WIDTH || width % NETWORK_WIDTH_STEP ||
        buckets < 1 || buckets > NETWORK_MAX_BUCKETS) {
        error_set(error, "a network's width is a multiple of %d up to %d, with 1 to %d buckets",
                  NETWORK_WIDTH_STEP, NETWORK_MAX_WIDTH, NETWORK_MAX_BUCKETS);
        return NULL;
    }

    Network *network = calloc(1, sizeof *network);
    int16_t *weights = memory_allocate_aligned(weight_count(width, buckets) * sizeof *weights);

    if (!network || !weights) {
        free(network);
        memory_free_aligned(weights);
        error_set(error, "out of memory");
        return NULL;
    }
    network->width = width;
    network->buckets = buckets;
    network->wdl = (WdlModel){{100, 100}, {100, 100}};
    network->input_weights = weights;
    network->hidden_biases = weights + NETWORK_INPUTS * width;
    network->output_weights = network->hidden_biases + width;
    return network;
}

void network_destroy(Network *network)
{
    if (network)
        memory_free_aligned(network->input_weights);
    free(network);
}

static bool check_envelope(const uint8_t *bytes, size_t size, Error *error)
{
    if (size < HEADER_BYTES + CHECKSUM_BYTES || memcmp(bytes, format_name, sizeof format_name) != 0)
        return error_set(error, "not a Torres network");

    const uint8_t *cursor = bytes + sizeof format_name;
    int version = (int)bytes_take(&cursor, 2);

    if (version != FORMAT_VERSION)
        return error_set(error, "a network of format version %d; this Torres reads version %d",
                         version, FORMAT_VERSION);
    cursor = bytes + size - CHECKSUM_BYTES;
    if (bytes_take(&cursor, CHECKSUM_BYTES) != bytes_crc32(bytes, size - CHECKSUM_BYTES))
        return error_set(error, "the network is damaged or cut short: its checksum is wrong");
    return true;
}

/* Returns whether every number is within what the arithmetic allows. */
static bool read_numbers(Network *network, const uint8_t *cursor)
{
    size_t count = weight_count(network->width, network->buckets);
    bool sound = true;

    for (int i = 0; i < 2; i++) {
        network->wdl.midpoint[i] = (int)bytes_take(&cursor, 2);
        network->wdl.spread[i] = (int)bytes_take(&cursor, 2);
        sound = sound && network->wdl.midpoint[i] > 0 && network->wdl.spread[i] > 0;
    }
    for (size_t i = 0; i < count; i++)
        network->input_weights[i] = (int16_t)bytes_take(&cursor, 2);
    for (int i = 0; i < 2 * network->width * network->buckets; i++)
        sound = sound && abs(network->output_weights[i]) <= MAX_OUTPUT_WEIGHT;
    for (int i = 0; i < network->buckets; i++) {
        network->output_biases[i] = (int32_t)bytes_take(&cursor, 4);
        sound = sound && llabs(network->output_biases[i]) <= MAX_OUTPUT_BIAS;
    }
    return sound;
}

Network *network_parse(const uint8_t *bytes, size_t size, Error *error)
{
    if (!check_envelope(bytes, size, error))
        return NULL;

    const uint8_t *cursor = bytes + sizeof format_name + 2;
    int width = (int)bytes_take(&cursor, 2);
    int buckets = (int)bytes_take(&cursor, 2);
    Network *network = network_create(width, buckets, error);

    if (network && (size != file_size(network) || !read_numbers(network, cursor))) {
        error_set(error, "the network's weights do not fit its shape");
        network_destroy(network);
        return NULL;
    }
    return network;
}

Network *network_load(const char *path, Error *error)
{
    size_t size = 0;
    uint8_t *bytes = file_read_all(path, MAX_FILE_BYTES, &size, error);
    Network *network = bytes ? network_parse(bytes, size, error) : NULL;

    if (bytes && !network)
        error_prefix(error, "%s", path);
    free(bytes);
    return network;
}

bool network_save(const Network *network, const char *path, Error *error)
{
    size_t size = file_size(network);
    uint8_t *bytes = malloc(size);

    if (!bytes)
        return error_set(error, "out of memory");

    uint8_t *cursor = bytes + sizeof format_name;

    memcpy(bytes, format_name, sizeof format_name);
    bytes_put(&cursor, FORMAT_VERSION, 2);
    bytes_put(&cursor, (uint64_t)network->width, 2);
    bytes_put(&cursor, (uint64_t)network->buckets, 2);
    for (int i = 0; i < 2; i++) {
        bytes_put(&cursor, (uint64_t)network->wdl.midpoint[i], 2);
        bytes_put(&cursor, (uint64_t)network->wdl.spread[i], 2);
    }
    for (size_t i = 0; i < weight_count(network->width, network->buckets); i++)
        bytes_put(&cursor, (uint64_t)network->input_weights[i], 2);
    for (int i = 0; i < network->buckets; i++)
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
