/* torres-train policy SAMPLES...: from sample files to a policy. */
#include <inttypes.h>
#include <math.h>

#include "board/base/command.h"
#include "board/base/file.h"
#include "board/base/memory.h"
#include "board/base/progress.h"
#include "eval/policy_file.h"
#include "eval/samples.h"
#include "eval/train/policy_trainer.h"

enum { SHUFFLED_POSITIONS = 1 << 17, POSITIONS_BETWEEN_PROGRESS = 1 << 12 };

#define FIRST_RATE 0.005 /* It falls evenly to 0. */

typedef struct Lesson {
    Position position;
    Move best;
} Lesson;

/* Large and aligned. */
typedef struct PolicyRun {
    PolicyTrainer trainer;
    Policy policy;
    const CommandCall *call;
    Random random;
    int epochs;

    int64_t positions, learnt; /* In one epoch, and so far in all. */
    double loss;               /* These two are of the present epoch. */
    int64_t first_choices;
    Progress progress;

    /* A game's positions are alike, so each waits here until a later one displaces it. */
    Lesson waiting[SHUFFLED_POSITIONS];
    int waiting_count;
} PolicyRun;

typedef void LessonVisitor(PolicyRun *run, const Lesson *lesson);

static void visit_game(PolicyRun *run, const SampleGame *game, LessonVisitor *visit)
{
    Lesson lesson = {.position = game->start};

    for (int ply = 0; ply < game->plies; ply++) {
        lesson.best = game->moves[ply];
        if (!game->exact[ply] &&
            policy_can_learn_from(&lesson.position, lesson.best, game->scores[ply]))
            visit(run, &lesson);
        position_play(&lesson.position, lesson.best);
    }
}

static bool visit_files(PolicyRun *run, LessonVisitor *visit, bool warns, Error *error)
{
    ReadStatus status = READ_END;
    SampleGame game;

    for (int i = 0; i < run->call->count && status == READ_END; i++) {
        const char *path = run->call->arguments[i];
        SampleReader *reader = sample_reader_create(path, error);

        if (!reader)
            return false;
        while ((status = sample_reader_next(reader, &game, error)) == READ_OK)
            visit_game(run, &game, visit);
        if (warns && sample_reader_damaged_bytes(reader) > 0)
            command_warn(run->call, "%s: passed over %" PRId64 " damaged bytes", path,
                         sample_reader_damaged_bytes(reader));
        sample_reader_destroy(reader);
    }
    return status == READ_END;
}

static void count(PolicyRun *run, const Lesson *lesson)
{
    (void)lesson;
    run->positions++;
}

static void learn(PolicyRun *run, const Lesson *lesson)
{
    /* The files may have grown since they were counted. */
    double done = fmin((double)run->learnt / ((double)run->positions * run->epochs), 1);
    PolicyOutcome outcome = policy_trainer_learn(&run->trainer, &lesson->position, lesson->best,
                                                 (float)(FIRST_RATE * (1 - done)));

    run->loss += outcome.loss;
    run->first_choices += outcome.was_first_choice;
    if (++run->learnt % POSITIONS_BETWEEN_PROGRESS == 0)
        progress_show(&run->progress, "%.0f%%", 100 * done);
}

static void learn_a_waiting_one(PolicyRun *run)
{
    Lesson *chosen = &run->waiting[random_below(&run->random, run->waiting_count)];

    learn(run, chosen);
    *chosen = run->waiting[--run->waiting_count];
}

static void shuffle_in(PolicyRun *run, const Lesson *lesson)
{
    if (run->waiting_count == SHUFFLED_POSITIONS)
        learn_a_waiting_one(run);
    run->waiting[run->waiting_count++] = *lesson;
}

static bool train_epoch(PolicyRun *run, int epoch, Error *error)
{
    int64_t learnt_before = run->learnt;

    run->loss = 0;
    run->first_choices = 0;

    bool read = visit_files(run, shuffle_in, false, error);

    while (read && run->waiting_count > 0)
        learn_a_waiting_one(run);
    progress_clear(&run->progress);
    if (!read)
        return false;

    int64_t learnt = run->learnt - learnt_before;

    if (learnt < run->positions)
        return error_set(error, "fewer samples than before: they are read more than once, so "
                                "they cannot come from a pipe");
    printf("epoch %d loss %.4f first-choice %.1f%%\n", epoch, run->loss / (double)learnt,
           100 * (double)run->first_choices / (double)learnt);
    fflush(stdout);
    return true;
}

static bool train(PolicyRun *run, const char *output, Error *error)
{
    static const FileKind kind = {.name = "a policy", .start = POLICY_FORMAT_NAME};

    if (!file_may_replace(output, &kind, (const char *const *)run->call->arguments,
                          run->call->count, error) ||
        !visit_files(run, count, true, error))
        return false;
    printf("positions %" PRId64 "\n", run->positions);
    if (run->positions == 0)
        return error_set(error,
                         "there is no position to train on; make some with 'torres selfplay'");

    policy_trainer_randomize(&run->trainer, &run->random);
    for (int epoch = 1; epoch <= run->epochs; epoch++) {
        if (!train_epoch(run, epoch, error))
            return false;
    }
    policy_trainer_quantise(&run->trainer, &run->policy);
    return policy_save(&run->policy, output, error);
}

static int run_policy(CommandCall *call)
{
    const char *output = NULL;
    int epochs = 1;
    int64_t seed = 1;
    const Option options[] = {
        OPTION_TEXT("output", "FILE", &output, "the policy, written at the end"),
        OPTION_INT("epochs", "N", &epochs, 1, 1000, "passes over the data (default 1)"),
        OPTION_INT64("seed", "S", &seed, 0, INT64_MAX,
                     "fixes the first weights and the shuffles (default 1)"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    if (!output)
        command_usage_error(call, "missing --output FILE");

    PolicyRun *run = memory_allocate_aligned(sizeof *run);

    if (!run) {
        error_set(&error, "out of memory");
        return command_fail(call, &error);
    }
    run->call = call;
    run->random = random_stream((uint64_t)seed, 0);
    run->epochs = epochs;

    bool trained = train(run, output, &error);

    memory_free_aligned(run);
    return trained ? STATUS_OK : command_fail(call, &error);
}

const Command policy_command = {
    .name = "policy",
    .summary =
        "Train the policy that orders quiet moves, on the games that 'torres selfplay' wrote",
    .operands = "SAMPLES...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details = "Build it in with 'make POLICYFILE=FILE'.",
    .example = "torres-train policy run/games/*.samples --output new.policy",
    .run = run_policy,
};
