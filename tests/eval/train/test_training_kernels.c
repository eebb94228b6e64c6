#include "eval/train/dataset.h"
#include "eval/train/sparse_batch.h"
#include "tests/support/support.h"

enum { ROWS = 2 * NETWORK_INPUTS + 1, OUTPUTS = 8, COUNT = 200 };

typedef struct Outcome {
    TileRow hidden[PADDING_USER + 1];
    int32_t sums[COUNT], output_gradients[OUTPUTS][TILE_UNITS];
    float gradients[ROWS][TILE_UNITS];
} Outcome;

static SparseBatch batch;
static TileRow weights[ROWS], output_weights[OUTPUTS];
static int16_t errors[COUNT];
static float scales[TILE_UNITS];

static void run(const TrainingKernels *kernels, Outcome *out)
{
    kernels->forward(weights, output_weights, batch.plain.positions, COUNT, out->hidden, out->sums);
    kernels->backward(output_weights, batch.plain.positions, COUNT, errors, out->hidden,
                      out->output_gradients);
    kernels->gather(out->hidden, batch.plain.uses, batch.plain.use_count, batch.plain.users, scales,
                    out->gradients);
}

START_TEST(all_kernels_agree_with_the_scalar_ones_bit_for_bit)
{
    static Outcome plain, fast;
    const TrainingKernels *others[] = {training_kernels_avx2(), training_kernels_avx512()};
    Dataset dataset = {0};
    Random random = {1};

    ck_assert(dataset_add_file(&dataset, "tests/eval/stored/version-1.samples", NULL));
    ck_assert_uint_ge(dataset.training.count, COUNT);
    sparse_batch_fill(&batch, dataset.training.items, COUNT, (NetworkShape){32, OUTPUTS / 2, 2, 0},
                      0);
    for (int i = 0; i < TILE_UNITS; i++) {
        scales[i] = (float)random_unit(&random);
        for (int row = 0; row < ROWS; row++)
            weights[row].at[i] = (int16_t)(random_below(&random, 600) - 280);
        for (int row = 0; row < OUTPUTS; row++)
            output_weights[row].at[i] =
                (int16_t)(row % 2 ? MAX_UNIT_GRADIENT : -random_below(&random, 2000));
    }
    for (int i = 0; i < COUNT; i++)
        errors[i] = (int16_t)(i < COUNT / 2 ? INT16_MAX : -random_below(&random, INT16_MAX));

    run(training_kernels_scalar(), &plain);
    ck_assert(plain.sums[0] != 0 && plain.gradients[ROWS - 1][0] != 0);
    for (int i = 0; i < LENGTH(others); i++) {
        if (!others[i])
            continue;
        memset(&fast, 0, sizeof fast);
        run(others[i], &fast);
        ck_assert(memcmp((char *)&plain, (char *)&fast, sizeof plain) == 0);
    }
    dataset_release(&dataset);
}
END_TEST

TEST_MAIN(all_kernels_agree_with_the_scalar_ones_bit_for_bit)
