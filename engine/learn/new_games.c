#include "engine/learn/new_games.h"

#include <math.h>

int64_t new_games_positions(const Shards *shards)
{
    int64_t positions = 0;

    for (const Shard *shard = shards->items; shard < shards->items + shards->count; shard++) {
        if (shard->new_from < shard->end)
            positions += llround((double)shard->positions * (double)(shard->end - shard->new_from) /
                                 (double)shard->end);
    }
    return positions;
}

void new_games_seek(Shards *shards, int64_t positions)
{
    for (size_t i = shards->count; i-- > 0;) {
        Shard *shard = &shards->items[i];
        int64_t taken = int64_min(int64_max(positions, 0), shard->positions);
        double share = (double)taken / (double)int64_max(shard->positions, 1);

        shard->new_from = llround((double)shard->end * (1 - share));
        positions -= taken;
    }
}

static size_t read_shard(Shard *shard, const char *folder, double td_lambda, Example *out,
                         size_t room)
{
    SampleReader *reader = sample_reader_create(folder_path(folder, shard->name).text, NULL);
    bool readable = reader && sample_reader_seek(reader, shard->new_from, NULL);
    SampleGame game;
    size_t count = 0;

    while (readable && shard->new_from < shard->end && room - count >= SAMPLE_MAX_PLIES) {
        readable = sample_reader_next(reader, &game, NULL) == READ_OK &&
                   sample_reader_offset(reader) <= shard->end;
        if (readable) {
            count += (size_t)examples_from_game(out + count, &game, td_lambda);
            shard->new_from = sample_reader_offset(reader);
        }
    }
    if (!readable)
        shard->new_from = shard->end;
    sample_reader_destroy(reader);
    return count;
}

size_t new_games_read(Shards *shards, const char *folder, double td_lambda, Example *out,
                      size_t room)
{
    size_t count = 0;

    for (size_t i = 0; i < shards->count && room - count >= SAMPLE_MAX_PLIES; i++) {
        if (shards->items[i].new_from < shards->items[i].end)
            count += read_shard(&shards->items[i], folder, td_lambda, out + count, room - count);
    }
    return count;
}
