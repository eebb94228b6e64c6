#include "eval/evaluator.h"

#include <string.h>

#include "eval/bare_king.h"
#include "eval/classical.h"

/* How one side's king makes it see the board. */
typedef struct Perspective {
    Color color;
    int orientation, king_bucket;
} Perspective;

const WdlModel *evaluator_wdl_model(const Position *root, const Network *network)
{
    return network_for(root, network) ? &network->wdl : &classical_wdl_model;
}

static int16_t *accumulator_at(Evaluator *evaluator, int ply, Color color)
{
    return &evaluator->accumulators[(ply * COLORS + color) * evaluator->network->shape.width];
}

static Perspective perspective_at(const Evaluator *evaluator, int ply, Color color)
{
    Square king = evaluator->plies[ply].king[color];
    int orientation = network_orientation(king, color);

    return (Perspective){color, orientation, evaluator->network->king_bucket[king ^ orientation]};
}

static const int16_t *row_of(const Network *network, Perspective from, Piece piece, Square square)
{
    return network_row(network, from.king_bucket * NETWORK_INPUTS +
                                    network_input(from.color, from.orientation, piece, square));
}

static void refresh(Evaluator *evaluator, const Position *position, Perspective from)
{
    const Network *network = evaluator->network;
    AccumulatorCache *cache =
        &evaluator->caches[from.color][from.orientation & 1][from.king_bucket];
    const int16_t *before = cache->pieces[piece_of(WHITE, KING)]
                                ? cache->accumulator
                                : network_row(network, shape_bias_row(network->shape));
    Rows rows;

    rows.added_count = rows.removed_count = 0;
    for (Piece piece = 0; piece < PIECES; piece++) {
        Bitboard now = pieces_of(position, piece_color(piece), piece_type(piece));

        for (Bitboard set = now & ~cache->pieces[piece]; set;)
            rows.added[rows.added_count++] = row_of(network, from, piece, bitboard_pop(&set));
        for (Bitboard set = cache->pieces[piece] & ~now; set;)
            rows.removed[rows.removed_count++] = row_of(network, from, piece, bitboard_pop(&set));
        cache->pieces[piece] = now;
    }
    evaluator->kernels->update(cache->accumulator, before, &rows, network->shape.width);
    memcpy(accumulator_at(evaluator, evaluator->ply, from.color), cache->accumulator,
           (size_t)network->shape.width * sizeof(int16_t));
    evaluator->plies[evaluator->ply].computed[from.color] = true;
}

void evaluator_forget(Evaluator *evaluator)
{
    evaluator->network = NULL;
}

static void adopt_network(Evaluator *evaluator, const Network *network)
{
    evaluator->network = network;
    evaluator->kernels = kernels_best();
    for (Color color = WHITE; color < COLORS; color++) {
        for (int i = 0; i < 2 * NETWORK_MAX_KING_BUCKETS; i++)
            memset(evaluator->caches[color][i % 2][i / 2].pieces, 0, sizeof(Bitboard[PIECES]));
    }
}

void evaluator_start(Evaluator *evaluator, const Position *root, const Network *network)
{
    network = network_for(root, network);
    if (network != evaluator->network)
        adopt_network(evaluator, network);
    evaluator->ply = 0;
    evaluator->plies[0] =
        (EvaluatorPly){.king = {king_square(root, WHITE), king_square(root, BLACK)}};

    /* The table may spare the search the root's score, but every line is updated from here. */
    for (Color color = WHITE; network && color < COLORS; color++)
        refresh(evaluator, root, perspective_at(evaluator, 0, color));
}

static void update(Evaluator *evaluator, int ply, Perspective from)
{
    const Network *network = evaluator->network;
    const PieceChanges *changes = &evaluator->plies[ply].changes;
    Rows rows;

    /* Unused second entries hold an older move's, which is harmless and saves the branches. */
    for (int i = 0; i < 2; i++) {
        rows.added[i] = row_of(network, from, changes->added[i].piece, changes->added[i].square);
        rows.removed[i] =
            row_of(network, from, changes->removed[i].piece, changes->removed[i].square);
    }
    rows.added_count = changes->added_count;
    rows.removed_count = changes->removed_count;
    evaluator->kernels->update(accumulator_at(evaluator, ply, from.color),
                               accumulator_at(evaluator, ply - 1, from.color), &rows,
                               network->shape.width);
    evaluator->plies[ply].computed[from.color] = true;
}

static bool has_perspective(const Evaluator *evaluator, int ply, Perspective wanted)
{
    Perspective then = perspective_at(evaluator, ply, wanted.color);

    return then.orientation == wanted.orientation && then.king_bucket == wanted.king_bucket;
}

static const int16_t *current_accumulator(Evaluator *evaluator, const Position *position,
                                          Color color)
{
    const EvaluatorPly *plies = evaluator->plies;
    int ply = evaluator->ply;
    Perspective from = perspective_at(evaluator, ply, color);

    /* A king that changes its bucket or side changes every input, so no update leads past it. */
    while (!plies[ply].computed[color] && ply > 0 && has_perspective(evaluator, ply - 1, from))
        ply--;

    if (!plies[ply].computed[color]) {
        refresh(evaluator, position, from);
    } else {
        while (ply < evaluator->ply)
            update(evaluator, ++ply, from);
    }
    return accumulator_at(evaluator, evaluator->ply, color);
}

/* A move changes too many features to follow, so they are summed anew for each score. */
static int32_t forward_feature_units(const Evaluator *evaluator, const Position *position,
                                     Half mover, Half opponent)
{
    const Kernels *kernels = evaluator->kernels;
    int units = evaluator->network->shape.feature_units;
    _Alignas(64) int16_t sums[COLORS][2 * NETWORK_MAX_FEATURE_UNITS];
    int16_t *restrict ours = sums[position->side];
    int16_t *restrict theirs = sums[opponent_of(position->side)];
    FeatureList features[COLORS];

    features_of(position, features);
    for (Color color = WHITE; color < COLORS; color++)
        kernels->sum_features(sums[color], network_feature_row(evaluator->network, 0),
                              features[color].items, features[color].count, units);
    for (int i = 0; i < units; i++) {
        ours[i] = (int16_t)(mover.hidden[i] + ours[i] + theirs[units + i]);
        theirs[i] = (int16_t)(opponent.hidden[i] + theirs[i] + ours[units + i]);
    }
    return kernels->forward((Half){ours, mover.weights}, (Half){theirs, opponent.weights}, units);
}

static Half half_from(Half half, int unit)
{
    return (Half){half.hidden + unit, half.weights + unit};
}

static Score network_score(Evaluator *evaluator, const Position *position)
{
    const Network *network = evaluator->network;
    NetworkShape shape = network->shape;
    int bucket =
        network_output_bucket(bitboard_count(occupied_squares(position)), shape.output_buckets);
    const int16_t *weights = network_row(network, shape_output_row(shape, bucket));
    Half mover = {current_accumulator(evaluator, position, position->side), weights};
    Half opponent = {current_accumulator(evaluator, position, opponent_of(position->side)),
                     weights + shape.width};
    int64_t sum = evaluator->kernels->forward(half_from(mover, shape.feature_units),
                                              half_from(opponent, shape.feature_units),
                                              shape.width - shape.feature_units);

    if (shape.feature_units > 0)
        sum += forward_feature_units(evaluator, position, mover, opponent);
    return (Score)((sum / HIDDEN_ONE + network->output_biases[bucket]) * SCORE_PER_OUTPUT /
                   (HIDDEN_ONE * OUTPUT_ONE));
}

Score evaluator_score(Evaluator *evaluator, const Position *position)
{
    Score score = bare_king_evaluate(position);

    if (score == NO_SCORE)
        score =
            evaluator->network ? network_score(evaluator, position) : classical_evaluate(position);
    return int_clamp(score, -SCORE_MAX_EVAL, SCORE_MAX_EVAL);
}
