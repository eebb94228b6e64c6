/* torres-train SAMPLES...: from sample files to a network. */
#include <inttypes.h>
#include <math.h>

#include "board/base/bytes.h"
#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "eval/network_file.h"
#include "eval/train/checkpoint.h"
#include "eval/train/dataset.h"
#include "eval/train/trainer.h"
#include "eval/train/wdl_fit.h"

typedef struct TrainRun {
    const CommandCall *call;
    const char *output, *checkpoint, *start;
    NetworkShape shape;
    int epochs, batch, threads;
    StepSettings step; /* The rate falls along a cosine to a hundredth of this one. */
    double result_share;
    int64_t seed;

    Dataset dataset;
    Model model;
    TrainingProgress state;
    bool resumed;
    NetworkTotals totals; /* Of the starting network. */
    ThreadPool *pool;
    Trainer *trainer;
    WdlModel wdl;
} TrainRun;

static bool resume(TrainRun *run, const Network *start, Error *error)
{
    run->resumed = true;
    if (!checkpoint_load(&run->model, &run->state, run->checkpoint, error))
        return false;

    NetworkShape shape = run->model.shape;

    if (!shapes_equal(shape, run->shape))
        return error_set(error,
                         "%s: the checkpoint is for --width %d --buckets %d --king-buckets %d "
                         "--feature-units %d",
                         run->checkpoint, shape.width, shape.output_buckets, shape.king_buckets,
                         shape.feature_units);
    if (start && run->state.data_and_settings_id && run->state.start_id != network_id(start))
        return error_set(error, "%s: its run did not start from %s; name a new checkpoint for that",
                         run->checkpoint, run->start);
    return true;
}

static bool begin(TrainRun *run, const Network *start, Error *error)
{
    Random random = random_stream((uint64_t)run->seed, 0);

    if (!model_init(&run->model, run->shape, error))
        return false;
    model_randomize(&run->model, &random);
    return !start || model_adopt(&run->model, start, error);
}

static bool prepare_model(TrainRun *run, Error *error)
{
    Network *start = run->start ? network_load(run->start, error) : NULL;

    if (run->start && !start)
        return false;

    bool ready = run->checkpoint && file_exists(run->checkpoint) ? resume(run, start, error)
                                                                 : begin(run, start, error);

    if (start) {
        run->state.start_id = network_id(start);
        run->totals = start->totals;
    }
    network_destroy(start);
    return ready && (run->pool = thread_pool_create(run->threads, error)) &&
           (run->trainer = trainer_create(&run->model, run->pool, run->result_share, error));
}

static bool load_samples(TrainRun *run, Error *error)
{
    const CommandCall *call = run->call;
    Dataset *dataset = &run->dataset;

    for (int i = 0; i < call->count; i++) {
        int64_t damaged_before = dataset->damaged_bytes;

        if (!dataset_add_file(dataset, call->arguments[i], error))
            return false;
        if (dataset->damaged_bytes > damaged_before)
            command_warn(call, "%s: passed over %" PRId64 " damaged bytes", call->arguments[i],
                         dataset->damaged_bytes - damaged_before);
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

/* The epochs and the threads are left out: a run may be lengthened, or moved to another machine. */
static uint64_t data_and_settings_id(const TrainRun *run)
{
    const double settings[] = {run->step.rate,        run->step.decay, run->step.smoothing,
                               run->result_share,     run->batch,      (double)run->seed,
                               run->dataset.td_lambda};

    return random_stream(run->dataset.fingerprint, bytes_crc32(settings, sizeof settings)).state |
           1;
}

/* The epochs that a checkpoint has done count only if they were on these games and settings. */
static void count_epochs_done(TrainRun *run)
{
    TrainingProgress *state = &run->state;
    uint64_t id = data_and_settings_id(run);
    bool finished = state->epochs_done >= run->epochs;

    if (run->resumed && state->data_and_settings_id && state->data_and_settings_id != id) {
        command_warn(run->call,
                     "%s: the games or settings have changed, so all %d epochs are "
                     "trained anew, from its weights",
                     run->checkpoint, run->epochs);
        state->epochs_done = 0;
    } else if (run->resumed && !state->data_and_settings_id && finished) {
        command_warn(run->call,
                     "%s: version 1 does not record its games and settings, so all %d "
                     "epochs are trained anew, from its weights",
                     run->checkpoint, run->epochs);
        state->epochs_done = 0;
    } else if (finished) {
        command_warn(run->call, "%s: all %d epochs are done already", run->checkpoint, run->epochs);
    }
    state->data_and_settings_id = id;
}

static bool save(const TrainRun *run, Error *error)
{
    Network *network = model_quantise(run->shape, run->model.weights, error);

    if (!network)
        return false;
    network->wdl = run->wdl;
    network->totals = (NetworkTotals){run->totals.positions + run->dataset.plies,
                                      run->totals.games + run->dataset.games, run->totals.core_ms};

    bool saved =
        network_save(network, run->output, error) &&
        (!run->checkpoint || checkpoint_save(&run->model, &run->state, run->checkpoint, error));

    network_destroy(network);
    return saved;
}

static void shuffle_for_epoch(TrainRun *run, int epoch)
{
    Random random = random_stream((uint64_t)run->seed, (uint64_t)epoch + 1);

    examples_shuffle(run->dataset.training.items, run->dataset.training.count, &random);
}

/* Returns the mean loss. */
static double learn_all_once(TrainRun *run)
{
    const Examples *examples = &run->dataset.training;
    size_t batch = (size_t)run->batch;
    Progress progress = {0};
    double loss = 0;

    for (size_t at = 0; at < examples->count && !interrupt_requested(); at += batch) {
        size_t count = examples->count - at < batch ? examples->count - at : batch;
        double part = (double)at / (double)examples->count;
        StepSettings step = run->step;

        step.rate *=
            0.01 + 0.99 * (1 + cos(M_PI * (run->state.epochs_done + part) / run->epochs)) / 2;
        loss += trainer_backpropagate(run->trainer, examples->items + at, count);
        trainer_step(run->trainer, step);
        progress_show(&progress, "epoch %d of %d: %.0f%%, loss %.6f", run->state.epochs_done + 1,
                      run->epochs, 100 * part, loss / (double)(at + count));
    }
    progress_clear(&progress);
    return loss / (double)examples->count;
}

static bool train_epoch(TrainRun *run, Error *error)
{
    const Examples *held_out = &run->dataset.held_out;
    int64_t started_at_ms = clock_now_ms();

    shuffle_for_epoch(run, run->state.epochs_done);

    double loss = learn_all_once(run);

    if (interrupt_requested())
        return error_set(error, "interrupted, with %d of %d epochs saved", run->state.epochs_done,
                         run->epochs);

    printf("epoch %d loss %.6f", ++run->state.epochs_done, loss);
    if (held_out->count > 0)
        printf(" held-out %.6f", trainer_loss(run->trainer, held_out->items, held_out->count) /
                                     (double)held_out->count);
    printf(" positions/s %" PRId64 "\n", (int64_t)run->dataset.training.count * 1000 /
                                             int64_max(clock_now_ms() - started_at_ms, 1));
    fflush(stdout);
    return save(run, error);
}

static bool train(TrainRun *run, Error *error)
{
    count_epochs_done(run);
    if (run->state.epochs_done >= run->epochs)
        return save(run, error);

    /* Each shuffle starts from the last, so a resumed run must repeat them to match a whole one. */
    for (int epoch = 0; epoch < run->state.epochs_done; epoch++)
        shuffle_for_epoch(run, epoch);
    interrupt_catch();
    while (run->state.epochs_done < run->epochs) {
        if (!train_epoch(run, error))
            return false;
    }
    return true;
}

/* A checkpoint is read and then replaced by design; nothing else that is read may be. */
static bool may_write_outputs(const TrainRun *run, Error *error)
{
    static const FileKind network = {.name = "a network", .start = NETWORK_FORMAT_NAME};
    static const FileKind checkpoint = {.name = "a checkpoint", .start = CHECKPOINT_FORMAT_NAME};
    const char *const *samples = (const char *const *)run->call->arguments;
    const char *const others[] = {run->start, run->checkpoint};

    return file_may_replace(run->output, &network, samples, run->call->count, error) &&
           file_may_replace(run->output, &network, others, LENGTH(others), error) &&
           (!run->checkpoint ||
            file_may_replace(run->checkpoint, &checkpoint, samples, run->call->count, error));
}

static int run_train(CommandCall *call)
{
    TrainRun run = {.call = call,
                    .shape = {.width = 128, .output_buckets = 1, .king_buckets = 1},
                    .epochs = 20,
                    .batch = 8192,
                    .threads = 1,
                    .step = {.rate = 0.002, .decay = 0.02, .smoothing = 1},
                    .result_share = 0.05,
                    .dataset = {.td_lambda = 0.85},
                    .seed = 1};
    const Option options[] = {
        OPTION_TEXT("output", "FILE", &run.output, "the network, written after every epoch"),
        OPTION_TEXT("checkpoint", "FILE", &run.checkpoint,
                    "saved after every epoch; resumed from if it exists"),
        OPTION_TEXT("start", "FILE", &run.start,
                    "a network to start from (default: random weights)"),
        OPTION_INT("width", "N", &run.shape.width, WIDTH_STEP, NETWORK_MAX_WIDTH,
                   "hidden units, a multiple of 32 (default 128)"),
        OPTION_INT("buckets", "N", &run.shape.output_buckets, 1, NETWORK_MAX_OUTPUT_BUCKETS,
                   "sets of output weights, by the number of pieces (default 1)"),
        OPTION_INT("king-buckets", "N", &run.shape.king_buckets, 1, NETWORK_MAX_KING_BUCKETS,
                   "sets of input weights, by the square of the king (default 1)"),
        OPTION_INT("feature-units", "N", &run.shape.feature_units, 0, NETWORK_MAX_FEATURE_UNITS,
                   "hidden units that also take positional features (default 0)"),
        OPTION_INT("epochs", "N", &run.epochs, 1, 100000, "passes over the data (default 20)"),
        OPTION_INT("batch", "N", &run.batch, 1, 1 << 20, "positions in a step (default 8192)"),
        OPTION_REAL("rate", "X", &run.step.rate, 0, 1, "the first learning rate (default 0.002)"),
        OPTION_REAL("decay", "X", &run.step.decay, 0, 1, "weight decay (default 0.02)"),
        OPTION_REAL("smoothing", "X", &run.step.smoothing, 0, 100,
                    "pull toward neighbouring squares' weights (default 1)"),
        OPTION_REAL("result-share", "X", &run.result_share, 0, 1,
                    "the game result's share of the target (default 0.05)"),
        OPTION_REAL("hindsight", "X", &run.dataset.td_lambda, 0, 1,
                    "the later scores' share of a position's score (default 0.85)"),
        OPTION_INT("threads", "N", &run.threads, 1, MAX_THREADS, "(default 1)"),
        OPTION_INT64("seed", "S", &run.seed, 0, INT64_MAX,
                     "fixes the first weights and the shuffles (default 1)"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    if (!run.output)
        command_usage_error(call, "missing --output FILE");

    bool trained = may_write_outputs(&run, &error) && prepare_model(&run, &error) &&
                   load_samples(&run, &error) && train(&run, &error);

    trainer_destroy(run.trainer);
    thread_pool_destroy(run.pool);
    model_release(&run.model);
    dataset_release(&run.dataset);
    return trained ? STATUS_OK : command_fail(call, &error);
}

const Command train_command = {
    .summary = "Train a network on the games that 'torres selfplay' wrote",
    .operands = "SAMPLES...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details = "It needs 32 bytes of memory for each position. One game in 64 is held out.\n\n"
               "Commands:\n"
               "  calibrate  Check or fit a network's win/draw/loss curve on its games\n"
               "  learn      Play, train and test in a loop that keeps making a network stronger\n"
               "  policy     Train the policy that orders quiet moves",
    .example = "torres-train *.samples --output new.net --checkpoint new.checkpoint --threads 2",
    .run = run_train,
};
