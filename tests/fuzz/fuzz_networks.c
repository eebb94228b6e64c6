/*
 * Networks and checkpoints. Even the smallest is far longer than an input, so the input is also
 * read stretched to that size, with its checksum mended. docs/formats.md gives the layouts.
 */
#include <stdlib.h>

#include "board/base/memory.h"
#include "board/notation/fen.h"
#include "eval/evaluator.h"
#include "eval/network_file.h"
#include "eval/train/checkpoint.h"
#include "tests/fuzz/harness.h"

enum { NETWORK_HEADER_BYTES = 30, CHECKPOINT_HEADER_BYTES = 36, PATTERN_BYTES = 64 };

static const NetworkShape smallest = {WIDTH_STEP, 1, 1, 0};

static void expect_usable(const Network *network)
{
    static const char *const fens[] = {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
                                       "7k/6pp/8/8/8/QQQQ4/QQQQQ3/KQQQQQQ1 b - -"};
    static Evaluator *evaluator;

    if (!evaluator)
        evaluator = memory_allocate_aligned(sizeof *evaluator);
    for (int i = 0; i < LENGTH(fens); i++) {
        Position position;

        EXPECT(fen_parse(&position, fens[i], VARIANT_CHESS, NULL));
        evaluator_forget(evaluator);
        evaluator_start(evaluator, &position, network);

        Score score = evaluator_score(evaluator, &position);

        EXPECT(abs(score) <= SCORE_MAX_EVAL);
        EXPECT(wdl_centipawns(&network->wdl, score) * (int64_t)score >= 0);
    }
}

static void read_network(const uint8_t *bytes, size_t size)
{
    Error error = {""};
    Network *network = network_parse(bytes, size, &error);

    if (accepted(network != NULL, &error))
        expect_usable(network);
    network_destroy(network);
}

/* Whatever a checkpoint holds must make a network that the engine will take. */
static void read_checkpoint(const uint8_t *bytes, size_t size)
{
    Model model;
    TrainingProgress run;
    Error error = {""};

    if (!accepted(checkpoint_load(&model, &run, fuzz_file(bytes, size), &error), &error))
        return;

    Network *network = model_quantise(model.shape, model.weights, NULL);

    EXPECT(run.epochs_done >= 0 && model.steps >= 0);
    model_release(&model);
    EXPECT(network && network_save(network, fuzz_scratch_path(1), NULL));
    network_destroy(network);
    network = network_load(fuzz_scratch_path(1), NULL);
    EXPECT(network);
    expect_usable(network);
    network_destroy(network);
}

/* The bytes after the header are repeated to fill the gap, and the rest of the input ends it. */
static void read_stretched(void (*read)(const uint8_t *bytes, size_t size), const uint8_t *bytes,
                           size_t size, size_t header, size_t body)
{
    read(bytes, size);
    if (size < header + PATTERN_BYTES || size > header + body)
        return;

    size_t tail = size - header - PATTERN_BYTES;
    uint8_t *file = malloc(header + body + 4);

    EXPECT(file);
    memcpy(file, bytes, header);
    for (size_t at = 0; at < body; at += PATTERN_BYTES)
        memcpy(file + header + at, bytes + header,
               body - at < PATTERN_BYTES ? body - at : PATTERN_BYTES);
    memcpy(file + header + body - tail, bytes + size - tail, tail);
    fuzz_seal(file, header + body);
    read(file, header + body + 4);
    free(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    size_t weights = (size_t)shape_rows(smallest) * WIDTH_STEP;

    if (size >= 8 && memcmp(bytes, "TORRES-C", 8) == 0)
        read_stretched(read_checkpoint, bytes, size, CHECKPOINT_HEADER_BYTES,
                       3 * sizeof(float) * (weights + NETWORK_MAX_OUTPUT_BUCKETS));
    else
        read_stretched(read_network, bytes, size, NETWORK_HEADER_BYTES,
                       sizeof(int16_t) * weights + sizeof(int32_t));
    return 0;
}
