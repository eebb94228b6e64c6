/* One list of the fields serves writing and reading. docs/formats.md describes the file. */
#include "engine/learn/learn_state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/bytes.h"
#include "board/base/memory.h"
#include "board/base/text_buffer.h"

static const char header[] = "TORRES-LEARNING 1\n";

enum { HEADER_BYTES = sizeof header - 1, CHECKSUM_BYTES = 4, MAX_FILE_BYTES = 256 << 20 };

typedef struct Archive {
    TextBuffer *out; /* NULL when reading. */
    const uint8_t *cursor, *end;
    bool failed;
} Archive;

static void archive_bytes(Archive *archive, void *bytes, size_t size)
{
    if (archive->out) {
        text_buffer_add_bytes(archive->out, bytes, size);
    } else if (size <= (size_t)(archive->end - archive->cursor)) {
        memcpy(bytes, archive->cursor, size);
        archive->cursor += size;
    } else {
        archive->failed = true;
    }
}

static uint64_t archive_bits(Archive *archive, uint64_t bits)
{
    uint8_t bytes[sizeof bits];

    bytes_put(&(uint8_t *){bytes}, bits, sizeof bits);
    archive_bytes(archive, bytes, sizeof bytes);
    return bytes_take(&(const uint8_t *){bytes}, sizeof bits);
}

static void archive_count(Archive *archive, int64_t *count)
{
    *count = (int64_t)archive_bits(archive, (uint64_t)*count);
    archive->failed |= *count < 0;
}

static void archive_real(Archive *archive, double *real)
{
    union {
        double real;
        uint64_t bits;
    } number = {*real};

    number.bits = archive_bits(archive, number.bits);
    *real = number.real;
    archive->failed |= !isfinite(*real);
}

static void archive_totals(Archive *archive, NetworkTotals *totals)
{
    archive_count(archive, &totals->positions);
    archive_count(archive, &totals->games);
    archive_count(archive, &totals->core_ms);
}

static void archive_generation(Archive *archive, Generation *generation)
{
    archive_totals(archive, &generation->totals);
    archive_count(archive, &generation->width);
    archive_count(archive, &generation->king_buckets);
    archive_real(archive, &generation->loss);
    archive_real(archive, &generation->rating.elo);
    archive_real(archive, &generation->rating.margin);
}

static void archive_shard(Archive *archive, Shard *shard)
{
    archive_bytes(archive, shard->name, sizeof shard->name - 1);
    archive_count(archive, &shard->size);
    archive_count(archive, &shard->end);
    archive_count(archive, &shard->positions);
    archive_count(archive, &shard->first_game);
    archive_real(archive, &shard->network_positions);
    archive_real(archive, &shard->sqrt_nodes_sum);
}

static void archive_state(Archive *archive, LearnState *state)
{
    int64_t generations = (int64_t)state->generation_count;
    int64_t shards = (int64_t)state->shards.count;

    archive_totals(archive, &state->totals);
    for (int i = 0; i < ACTIVITIES; i++)
        archive_count(archive, &state->cpu_ms[i]);
    archive_count(archive, &state->start_id);
    archive_count(archive, &state->next_shard);
    archive_real(archive, &state->loss);
    archive_count(archive, &state->test_phase);
    archive_count(archive, &state->tested_at_positions);
    archive_count(archive, &state->latest_is_worse);
    for (int i = 0; i < LENGTH(state->results.pairs); i++)
        archive_count(archive, &state->results.pairs[i]);
    archive_count(archive, &state->anchor_id);
    archive_count(archive, &state->anchor_generation);
    archive_count(archive, &generations);
    archive_count(archive, &shards);
    archive->failed |= state->anchor_generation >= generations || state->test_phase > TEST_RATING;

    for (int64_t i = 0; i < generations && !archive->failed; i++) {
        archive->failed =
            !archive->out && !learn_state_add_generation(state, (Generation){0}, NULL);
        if (!archive->failed)
            archive_generation(archive, &state->generations[i]);
    }
    for (int64_t i = 0; i < shards && !archive->failed; i++) {
        archive->failed = !archive->out && !shards_add(&state->shards);
        if (!archive->failed)
            archive_shard(archive, &state->shards.items[i]);
    }
}

void learn_state_release(LearnState *state)
{
    free(state->generations);
    free(state->shards.items);
    *state = (LearnState){0};
}

bool learn_state_add_generation(LearnState *state, Generation generation, Error *error)
{
    Generation *items = memory_grow(state->generations, &state->generation_capacity,
                                    state->generation_count + 1, sizeof *items);

    if (!items)
        return error_set(error, "out of memory");
    state->generations = items;
    items[state->generation_count++] = generation;
    return true;
}

bool learn_state_save(const LearnState *state, const char *path, Error *error)
{
    TextBuffer bytes = {0};
    LearnState copy = *state;
    uint8_t checksum[CHECKSUM_BYTES];

    text_buffer_add(&bytes, header);
    archive_state(&(Archive){.out = &bytes}, &copy);
    bytes_put(&(uint8_t *){checksum}, bytes_crc32(bytes.text, bytes.length), CHECKSUM_BYTES);
    text_buffer_add_bytes(&bytes, (const char *)checksum, CHECKSUM_BYTES);

    bool saved = bytes.failed ? error_set(error, "out of memory")
                              : file_write_all(path, bytes.text, bytes.length, error);

    text_buffer_release(&bytes);
    return saved;
}

static bool parse(LearnState *state, const uint8_t *bytes, size_t size)
{
    if (size < HEADER_BYTES + CHECKSUM_BYTES || memcmp(bytes, header, HEADER_BYTES) != 0)
        return false;

    Archive archive = {.cursor = bytes + HEADER_BYTES, .end = bytes + size - CHECKSUM_BYTES};

    if (bytes_take(&(const uint8_t *){archive.end}, CHECKSUM_BYTES) !=
        bytes_crc32(bytes, size - CHECKSUM_BYTES))
        return false;
    archive_state(&archive, state);
    return !archive.failed && archive.cursor == archive.end;
}

bool learn_state_load(LearnState *state, const char *path, Error *error)
{
    LearnState loaded = {0};
    size_t size = 0;
    uint8_t *bytes = file_read_all(path, MAX_FILE_BYTES, &size, error);
    bool sound =
        bytes && (parse(&loaded, bytes, size) ||
                  error_set(error,
                            "%s: damaged, or not the state of this Torres's learning loop; "
                            "move it away to go on from the networks",
                            path));

    free(bytes);
    if (sound)
        *state = loaded;
    else
        learn_state_release(&loaded);
    return sound;
}
