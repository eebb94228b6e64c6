#include "eval/train/dataset.h"

#include <stdlib.h>

enum { HELD_OUT_ONE_IN = 64 };

static bool add_game(Dataset *dataset, const SampleGame *game)
{
    uint64_t fingerprint = sample_fingerprint(game);
    bool held_out = fingerprint / 2 % HELD_OUT_ONE_IN == 0;

    if (key_map_get(&dataset->seen, fingerprint) != NO_INDEX) {
        dataset->repeated_games++;
        return true;
    }
    dataset->games++;
    dataset->plies += game->plies;
    dataset->fingerprint += fingerprint;
    return key_map_put(&dataset->seen, fingerprint, 0) &&
           examples_add_game(held_out ? &dataset->held_out : &dataset->training, game,
                             dataset->td_lambda);
}

bool dataset_add_file(Dataset *dataset, const char *path, Error *error)
{
    SampleReader *reader = sample_reader_create(path, error);
    SampleGame game;
    ReadStatus status = READ_FAILED;

    if (!reader)
        return false;
    while ((status = sample_reader_next(reader, &game, error)) == READ_OK) {
        if (!add_game(dataset, &game)) {
            error_set(error, "%s: out of memory after %zu positions", path,
                      dataset->training.count);
            break;
        }
    }
    dataset->damaged_bytes += sample_reader_damaged_bytes(reader);
    sample_reader_destroy(reader);
    return status == READ_END;
}

void dataset_release(Dataset *dataset)
{
    free(dataset->training.items);
    free(dataset->held_out.items);
    key_map_release(&dataset->seen);
    *dataset = (Dataset){0};
}
