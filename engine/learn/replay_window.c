#include "engine/learn/replay_window.h"

#include <math.h>
#include <string.h>

/* Games are read in stretches from random places, which a disk serves well. */
enum { STRETCH_BYTES = 16 << 10, MAX_EMPTY_STRETCHES = 100 };

typedef struct Draw {
    const ReplayWindow *window;
    size_t oldest;       /* The first shard within the window, */
    double oldest_share; /* and how much of its end is. */
    double total_weight;
    Example *out;
    size_t count;
    uint64_t seed;
    int threads;
    size_t filled[MAX_THREADS];
} Draw;

double replay_window_weight(const ReplayWindow *window, const Shard *shard)
{
    const double young = 2e6; /* Below it, all networks are much alike. */
    double positions = (double)int64_max(shard->positions, 1);
    double maturity =
        (shard->network_positions / positions + young) / ((double)window->total_positions + young);
    double depth = shard->sqrt_nodes_sum / positions / sqrt((double)window->recipe->nodes);

    return fmin(fmax(maturity, 0.05), 1) * fmin(fmax(depth, 0.25), 4);
}

static double share_within(const Draw *draw, size_t index)
{
    return index == draw->oldest ? draw->oldest_share : 1;
}

static double shard_weight(const Draw *draw, size_t index)
{
    const Shard *shard = &draw->window->shards->items[index];

    return (double)shard->positions * share_within(draw, index) *
           replay_window_weight(draw->window, shard);
}

static void find_span(Draw *draw)
{
    const Shards *shards = draw->window->shards;
    int64_t left = draw->window->positions;

    for (draw->oldest = shards->count; draw->oldest > 0 && left > 0;) {
        int64_t positions = shards->items[--draw->oldest].positions;

        draw->oldest_share = positions > left ? (double)left / (double)positions : 1;
        draw->total_weight += shard_weight(draw, draw->oldest);
        left -= positions;
    }
}

static size_t pick_shard(const Draw *draw, Random *random)
{
    double left = random_unit(random) * draw->total_weight;
    size_t index = draw->window->shards->count - 1;

    while (index > draw->oldest && (left -= shard_weight(draw, index)) >= 0)
        index--;
    return index;
}

/* Gives the games that begin in the stretch. It may overhang either end, so all are as likely. */
static size_t read_stretch(const Draw *draw, Example *out, size_t room, Random *random)
{
    size_t index = pick_shard(draw, random);
    const Shard *shard = &draw->window->shards->items[index];
    int64_t span = (int64_t)((double)shard->end * share_within(draw, index));
    int64_t end =
        shard->end - span + (int64_t)(random_unit(random) * (double)(span + STRETCH_BYTES));
    FilePath path = folder_path(draw->window->folder, shard->name);
    SampleReader *reader = sample_reader_create(path.text, NULL);
    SampleGame game;
    Example examples[SAMPLE_MAX_PLIES];
    size_t filled = 0;

    if (reader &&
        sample_reader_seek(reader, int64_max(end - STRETCH_BYTES, shard->end - span), NULL)) {
        while (filled < room && sample_reader_offset(reader) < end &&
               sample_reader_next(reader, &game, NULL) == READ_OK) {
            size_t count =
                (size_t)examples_from_game(examples, &game, draw->window->recipe->td_lambda);

            count = count < room - filled ? count : room - filled;
            memcpy(out + filled, examples, count * sizeof *out);
            filled += count;
        }
    }
    sample_reader_destroy(reader);
    return filled;
}

static size_t share_start(const Draw *draw, int thread)
{
    return draw->count * (size_t)thread / (size_t)draw->threads;
}

static void fill_share(void *context, int thread)
{
    Draw *draw = context;
    Random random = random_stream(draw->seed, (uint64_t)thread);
    Example *out = draw->out + share_start(draw, thread);
    size_t room = share_start(draw, thread + 1) - share_start(draw, thread);
    size_t filled = 0;

    for (int empty = 0; filled < room && empty < MAX_EMPTY_STRETCHES;) {
        size_t count = read_stretch(draw, out + filled, room - filled, &random);

        filled += count;
        empty = count > 0 ? 0 : empty + 1;
    }
    draw->filled[thread] = filled;
}

size_t replay_window_draw(const ReplayWindow *window, Example *out, size_t count, uint64_t seed,
                          ThreadPool *pool)
{
    Draw draw = {.window = window,
                 .out = out,
                 .count = count,
                 .seed = seed,
                 .threads = thread_pool_size(pool)};
    size_t filled = 0;

    find_span(&draw);
    if (draw.total_weight <= 0)
        return 0;
    thread_pool_run(pool, fill_share, &draw);
    for (int thread = 0; thread < draw.threads; thread++) {
        if (filled < share_start(&draw, thread))
            memmove(out + filled, out + share_start(&draw, thread),
                    draw.filled[thread] * sizeof *out);
        filled += draw.filled[thread];
    }
    return filled;
}
