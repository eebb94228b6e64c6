#include "eval/policy_file.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/bytes.h"
#include "board/base/embed.h"
#include "board/base/file.h"

static const char format_name[] = POLICY_FORMAT_NAME;

enum {
    FORMAT_VERSION = 1,
    HEADER_BYTES = sizeof format_name + sizeof(uint16_t),
    CHECKED_BYTES = HEADER_BYTES + POLICY_WEIGHTS * sizeof(int16_t),
    CHECKSUM_BYTES = 4
};

bool policy_parse(Policy *policy, const uint8_t *bytes, size_t size, Error *error)
{
    if (size < HEADER_BYTES || memcmp(bytes, format_name, sizeof format_name) != 0)
        return error_set(error, "not a Torres policy");

    const uint8_t *cursor = bytes + sizeof format_name;
    int version = (int)bytes_take(&cursor, 2);

    if (version != FORMAT_VERSION)
        return error_set(error, "a policy of format version %d; this Torres reads %d", version,
                         FORMAT_VERSION);
    if (size != CHECKED_BYTES + CHECKSUM_BYTES)
        return error_set(error, "the policy is damaged or cut short: its size is wrong");

    int largest = 0;

    for (int i = 0; i < POLICY_WEIGHTS; i++) {
        policy->weights[i] = (int16_t)bytes_take(&cursor, 2);
        largest = int_max(largest, abs(policy->weights[i]));
    }
    if (bytes_take(&cursor, CHECKSUM_BYTES) != bytes_crc32(bytes, CHECKED_BYTES))
        return error_set(error, "the policy is damaged: its checksum is wrong");
    return largest <= POLICY_MAX_WEIGHT ||
           error_set(error, "the policy has a weight that is out of range");
}

bool policy_save(const Policy *policy, const char *path, Error *error)
{
    uint8_t *bytes = malloc(CHECKED_BYTES + CHECKSUM_BYTES);

    if (!bytes)
        return error_set(error, "out of memory");

    uint8_t *cursor = bytes + sizeof format_name;

    memcpy(bytes, format_name, sizeof format_name);
    bytes_put(&cursor, FORMAT_VERSION, 2);
    for (int i = 0; i < POLICY_WEIGHTS; i++)
        bytes_put(&cursor, (uint64_t)policy->weights[i], 2);
    bytes_put(&cursor, bytes_crc32(bytes, CHECKED_BYTES), CHECKSUM_BYTES);

    bool saved = file_write_all(path, bytes, CHECKED_BYTES + CHECKSUM_BYTES, error);

    free(bytes);
    return saved;
}

EMBED_FILE(embedded_policy_file, EMBEDDED_POLICY);

static Policy embedded;
static bool embedded_is_sound;
static Error embedded_fault;

static void parse_embedded(void)
{
    embedded_is_sound =
        policy_parse(&embedded, embedded_policy_file,
                     (size_t)(embedded_policy_file_end - embedded_policy_file), &embedded_fault);
}

const Policy *policy_embedded(Error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, parse_embedded);
    if (!embedded_is_sound)
        error_set(error, "the embedded policy: %s", embedded_fault.message);
    return embedded_is_sound ? &embedded : NULL;
}
