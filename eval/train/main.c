/* torres-train: from sample files to a network. */
#include <inttypes.h>

#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "board/base/thread.h"
#include "eval/train/checkpoint.h"
#include "eval/train/trainer.h"
#include "eval/train/wdl_fit.h"

typedef struct Run {
    const char *output, *checkpoint, *start;
    Shape shape;
    Schedule schedule;
    int64_t seed;

    Dataset dataset;
    Model model;
    Trainer trainer;
    WdlModel wdl;
    int epochs_done;
} Run;

static bool prepare_model(Run *run, Error *error)
{
    Random random = random_stream((uint64_t)run->seed, 0);

    if (!model_init(&run->model, run->shape, &random, error) ||
        !trainer_init(&run->trainer, &run->model, run->schedule, error))
        return false;
    if (run->checkpoint && file_exists(run->checkpoint))
        return checkpoint_load(&run->model, &run->epochs_done, run->checkpoint, error);
    if (!run->start)
        return true;

    Network *network = network_load(run->start, error);
    bool adopted = network && model_adopt(&run->model, network, error);

    network_destroy(network);
    return adopted;
}

static bool load_samples(Run *run, const Call *call, Error *error)
{
    Dataset *dataset = &run->dataset;

    for (int i = 0; i < call->count; i++) {
        int64_t damaged_before = dataset->damaged_bytes;

        if (!dataset_add_file(dataset, call->arguments[i], error))
            return false;
        if (dataset->damaged_bytes > damaged_before)
            fprintf(stderr, "%s: %s: passed over %" PRId64 " damaged bytes\n", call->program,
                    call->arguments[i], dataset->damaged_bytes - damaged_before);
    }
    printf("games %" PRId64 " repeated %" PRId64 " positions %" PRId64
           " training %zu held-out %zu\n",
           dataset->games, dataset->repeated_games, dataset->plies, dataset->training.count,
           dataset->held_out.count);
    if (dataset->training.count == 0)
        return error_set(error,
                         "there is no position to train on; make some with 'torres selfplay'");

    run->wdl = wdl_fit(&dataset->training);
    printf("wdl midpoint %d %d spread %d %d\n", run->wdl.midpoint[0], run->wdl.midpoint[1],
           run->wdl.spread[0], run->wdl.spread[1]);
    return true;
}

static bool save(const Run *run, Error *error)
{
    Network *network = model_quantise(&run->model, error);

    if (!network)
        return false;
    network->wdl = run->wdl;

    bool saved = network_save(network, run->output, error) &&
                 (!run->checkpoint ||
                  checkpoint_save(&run->model, run->epochs_done, run->checkpoint, error));

    network_destroy(network);
    return saved;
}

static void shuffle_for_epoch(Run *run, int epoch)
{
    Random random = random_stream((uint64_t)run->seed, (uint64_t)epoch + 1);

    examples_shuffle(&run->dataset.training, &random);
}

/* Returns the mean loss. */
static double learn_all_once(Run *run)
{
    const Examples *examples = &run->dataset.training;
    size_t batch = (size_t)run->schedule.batch;
    Progress progress = {0};
    double loss = 0;

    for (size_t at = 0; at < examples->count && !interrupt_requested(); at += batch) {
        size_t count = examples->count - at < batch ? examples->count - at : batch;
        double part = (double)at / (double)examples->count;

        loss += trainer_learn(&run->trainer, examples->items + at, count,
                              (run->epochs_done + part) / run->schedule.epochs);
        progress_show(&progress, "epoch %d of %d: %.0f%%, loss %.6f", run->epochs_done + 1,
                      run->schedule.epochs, 100 * part, loss / (double)(at + count));
    }
    progress_clear(&progress);
    return loss / (double)examples->count;
}

static bool train_epoch(Run *run, Error *error)
{
    int64_t started_at_ms = clock_now_ms();

    shuffle_for_epoch(run, run->epochs_done);

    double loss = learn_all_once(run);

    if (interrupt_requested())
        return error_set(error, "interrupted, with %d of %d epochs saved", run->epochs_done,
                         run->schedule.epochs);

    printf("epoch %d loss %.6f", ++run->epochs_done, loss);
    if (run->dataset.held_out.count > 0)
        printf(" held-out %.6f", trainer_loss(&run->trainer, &run->dataset.held_out));
    printf(" positions/s %" PRId64 "\n", (int64_t)run->dataset.training.count * 1000 /
                                             int64_max(clock_now_ms() - started_at_ms, 1));
    fflush(stdout);
    return save(run, error);
}

static bool train(Run *run, Error *error)
{
    /* Each shuffle starts from the last, so a resumed run must repeat them to match a whole one. */
    for (int epoch = 0; epoch < int_min(run->epochs_done, run->schedule.epochs); epoch++)
        shuffle_for_epoch(run, epoch);
    if (run->epochs_done >= run->schedule.epochs)
        return save(run, error);

    interrupt_catch();
    while (run->epochs_done < run->schedule.epochs) {
        if (!train_epoch(run, error))
            return false;
    }
    return true;
}

static int run_train(Call *call)
{
    Run run = {.shape = {.width = 128, .buckets = 1},
               .schedule = {.epochs = 20,
                            .batch = 8192,
                            .threads = 1,
                            .rate = 0.002,
                            .decay = 0.02,
                            .smoothing = 1,
                            .result_share = 0.05},
               .dataset = {.hindsight = 0.85},
               .seed = 1};
    Schedule *schedule = &run.schedule;
    const Option options[] = {
        OPTION_TEXT("output", "FILE", &run.output, "the network, written after every epoch"),
        OPTION_TEXT("checkpoint", "FILE", &run.checkpoint,
                    "saved after every epoch; resumed from if it exists"),
        OPTION_TEXT("start", "FILE", &run.start,
                    "a network to start from (default: random weights)"),
        OPTION_INT("width", "N", &run.shape.width, NETWORK_WIDTH_STEP, NETWORK_MAX_WIDTH,
                   "hidden units, a multiple of 32 (default 128)"),
        OPTION_INT("buckets", "N", &run.shape.buckets, 1, NETWORK_MAX_BUCKETS,
                   "sets of output weights, by the number of men (default 1)"),
        OPTION_INT("epochs", "N", &schedule->epochs, 1, 100000,
                   "passes over the data (default 20)"),
        OPTION_INT("batch", "N", &schedule->batch, 1, 1 << 20,
                   "positions in a step (default 8192)"),
        OPTION_REAL("rate", "X", &schedule->rate, 0, 1, "the first learning rate (default 0.002)"),
        OPTION_REAL("decay", "X", &schedule->decay, 0, 1, "weight decay (default 0.02)"),
        OPTION_REAL("smoothing", "X", &schedule->smoothing, 0, 100,
                    "pull toward neighbouring squares' weights (default 1)"),
        OPTION_REAL("result-share", "X", &schedule->result_share, 0, 1,
                    "the game result's share of the target (default 0.05)"),
        OPTION_REAL("hindsight", "X", &run.dataset.hindsight, 0, 1,
                    "the later scores' share of a position's score (default 0.85)"),
        OPTION_INT("threads", "N", &schedule->threads, 1, MAX_THREADS, "(default 1)"),
        OPTION_INT64("seed", "S", &run.seed, 0, INT64_MAX,
                     "fixes the first weights and the shuffles (default 1)"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    if (!run.output)
        command_usage_error(call, "missing --output FILE");

    bool trained =
        prepare_model(&run, &error) && load_samples(&run, call, &error) && train(&run, &error);

    trainer_release(&run.trainer);
    model_release(&run.model);
    dataset_release(&run.dataset);
    return trained ? STATUS_OK : command_fail(call, &error);
}

int main(int argc, char **argv)
{
    static const Command command = {
        .summary = "Train a network on the games that 'torres selfplay' wrote",
        .operands = "SAMPLES...",
        .min_operands = 1,
        .max_operands = ANY_NUMBER,
        .details = "It needs 32 bytes of memory for each position. One game in 64 is held out.",
        .example =
            "torres-train *.samples --output new.net --checkpoint new.checkpoint --threads 2",
        .run = run_train,
    };

    return command_run_alone("torres-train", &command, argc, argv);
}
