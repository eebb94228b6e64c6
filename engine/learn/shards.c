#include "engine/learn/shards.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "board/base/bsd.h"
#include "board/base/memory.h"
#include "eval/samples.h"

typedef struct Visit {
    Shards *shards;
    const char *prefix;
} Visit;

Shard *shards_add(Shards *shards)
{
    Shard *items = memory_grow(shards->items, &shards->capacity, shards->count + 1, sizeof *items);

    if (!items)
        return NULL;
    shards->items = items;
    items[shards->count] = (Shard){0};
    return &items[shards->count++];
}

static bool is_own(const Shard *shard)
{
    return strchr(shard->name, '/');
}

static Shard *original_of(const Shards *shards, const Shard *copy)
{
    for (Shard *shard = shards->items; shard < shards->items + shards->count; shard++) {
        if (shard != copy && shard->positions > 0 && shard->first_game == copy->first_game)
            return shard;
    }
    return NULL;
}

static void count_game(Shard *shard, const SampleGame *game, const ShardScan *scan)
{
    SampleSource source = game->source;

    if (source.nodes == 0)
        source = (SampleSource){.network_positions = scan->totals->positions / 2,
                                .nodes = scan->usual_nodes};
    shard->positions += game->plies;
    shard->network_positions += (double)source.network_positions * game->plies;
    shard->sqrt_nodes_sum += sqrt((double)source.nodes) * game->plies;
    scan->totals->positions += game->plies;
    scan->totals->games++;
}

/* A file that starts as one that has gone is that one under a new name. */
static bool take_over(Shard *shard, Shard *gone, SampleReader *reader, Error *error)
{
    shard->end = gone->end;
    shard->new_from = gone->new_from;
    shard->positions = gone->positions;
    shard->network_positions = gone->network_positions;
    shard->sqrt_nodes_sum = gone->sqrt_nodes_sum;
    gone->positions = 0;
    return sample_reader_seek(reader, shard->end, error);
}

static bool read_games(const Shards *shards, Shard *shard, const ShardScan *scan,
                       SampleReader *reader, const char *path, Error *error)
{
    SampleGame game;
    ReadStatus status = READ_FAILED;
    int64_t damaged_within = 0;

    while ((status = sample_reader_next(reader, &game, error)) == READ_OK) {
        if (shard->positions == 0)
            shard->first_game = (int64_t)(sample_fingerprint(&game) >> 1);

        Shard *original =
            shard->positions == 0 && !is_own(shard) ? original_of(shards, shard) : NULL;

        if (original && original->present)
            return error_set(error, "%s: skipped, as a copy of %s", path, original->name);
        if (original && original->end <= shard->size) {
            if (!take_over(shard, original, reader, error))
                return false;
            continue;
        }
        count_game(shard, &game, scan);
        shard->end = sample_reader_offset(reader);
        damaged_within = sample_reader_damaged_bytes(reader);
    }

    /* A kill may tear the last game of the loop's own file, which is not worth a word. */
    int64_t damaged = is_own(shard) ? damaged_within : sample_reader_damaged_bytes(reader);

    return status == READ_END &&
           (damaged == 0 ||
            error_set(error, "%s: skipped %" PRId64 " damaged or unfinished bytes", path, damaged));
}

static void read_shard(const Shards *shards, Shard *shard, const ShardScan *scan)
{
    FilePath path = folder_path(scan->folder, shard->name);
    Error error;
    SampleReader *reader = sample_reader_create(path.text, &error);

    if (!reader)
        strlcat(error.message, "; skipped", sizeof error.message);
    if ((!reader || !sample_reader_seek(reader, shard->end, &error) ||
         !read_games(shards, shard, scan, reader, path.text, &error)) &&
        shard->has_changed)
        scan->warn(scan->context, error.message);
    sample_reader_destroy(reader);
}

static bool note_file(void *context, const char *name, int64_t size, Error *error)
{
    const Visit *visit = context;
    Shards *shards = visit->shards;
    const char *extension = strrchr(name, '.');
    Shard found = {.size = -1};
    Shard *shard = NULL;

    if (!extension || strcmp(extension, ".samples") != 0)
        return true;
    snprintf(found.name, sizeof found.name, "%s%s", visit->prefix, name);
    for (size_t i = 0; !shard && i < shards->count; i++)
        shard = strcmp(shards->items[i].name, found.name) == 0 ? &shards->items[i] : NULL;
    if (!shard && !(shard = shards_add(shards)))
        return error_set(error, "out of memory");
    if (!shard->name[0] || size < shard->end)
        *shard = found;
    shard->present = true;
    /* It is read once all are listed, so that a renamed file is not taken for a copy. */
    shard->has_changed = shard->size != size;
    shard->size = size;
    return true;
}

static void forget_absent(Shards *shards)
{
    size_t kept = 0;

    for (size_t i = 0; i < shards->count; i++) {
        if (shards->items[i].present)
            shards->items[kept++] = shards->items[i];
    }
    shards->count = kept;
}

/* Another machine's file counts as new for as long as games are added to it. */
static void move_growing_to_end(Shards *shards)
{
    for (size_t i = shards->count; i-- > 0;) {
        Shard shard = shards->items[i];

        if (shard.has_changed && !is_own(&shard)) {
            size_t place = i;

            for (; place + 1 < shards->count && !shards->items[place + 1].has_changed; place++)
                shards->items[place] = shards->items[place + 1];
            shards->items[place] = shard;
        }
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const Shard *)a)->name, ((const Shard *)b)->name);
}

bool shards_scan(Shards *shards, const ShardScan *scan, Error *error)
{
    Visit others = {shards, ""};
    Visit own = {shards, OWN_SHARDS "/"};
    size_t known = shards->count;

    for (size_t i = 0; i < shards->count; i++)
        shards->items[i].present = false;
    if (!folder_visit(folder_path(scan->folder, OWN_SHARDS).text, note_file, &own, error) ||
        !folder_visit(scan->folder, note_file, &others, error))
        return false;
    if (shards->count > known)
        qsort(shards->items + known, shards->count - known, sizeof(Shard), compare_names);

    bool retries = !shards->was_scanned;

    for (size_t i = 0; i < shards->count; i++)
        retries |= !shards->items[i].present;
    for (Shard *shard = shards->items; shard < shards->items + shards->count; shard++) {
        if (shard->present && (shard->has_changed || (retries && shard->positions == 0)))
            read_shard(shards, shard, scan);
    }
    shards->was_scanned = true;
    forget_absent(shards);
    move_growing_to_end(shards);
    return true;
}

bool shards_prune(Shards *shards, const char *folder, int64_t bytes, bool others_too)
{
    const Shard *last_own = NULL;
    int64_t total = 0;

    for (size_t i = 0; i < shards->count; i++) {
        total += shards->items[i].size;
        last_own = is_own(&shards->items[i]) ? &shards->items[i] : last_own;
    }
    for (size_t i = 0; i < shards->count && total > bytes; i++) {
        Shard *shard = &shards->items[i];
        bool may_go = is_own(shard) ? shard != last_own : others_too && shard->positions > 0;

        if (may_go && remove(folder_path(folder, shard->name).text) == 0) {
            shard->present = false;
            total -= shard->size;
        }
    }
    forget_absent(shards);
    return total <= bytes;
}

int64_t shards_positions(const Shards *shards)
{
    int64_t positions = 0;

    for (size_t i = 0; i < shards->count; i++)
        positions += shards->items[i].positions;
    return positions;
}
