#include "eval/evaluator.h"

#include <string.h>

#include "eval/bare_king.h"
#include "eval/classical.h"

const WdlModel *evaluator_wdl_model(const Position *root, const Network *network)
{
    return network_for(root, network) ? &network->wdl : &classical_wdl_model;
}

static int16_t *layer_at(Evaluator *evaluator, int ply, Color viewer)
{
    return &evaluator->hidden[(ply * COLORS + viewer) * evaluator->network->width];
}

static const int16_t *row_of(const Network *network, Color viewer, int view, Piece piece,
                             Square square)
{
    return &network->input_weights[network_input(viewer, view, piece, square) * network->width];
}

static void rebuild_layer(Evaluator *evaluator, const Position *position, Color viewer)
{
    const Network *network = evaluator->network;
    int view = network_view(position, viewer);
    RememberedLayer *last = &evaluator->remembered[viewer][view & 1];
    Rows rows;

    rows.added_count = rows.removed_count = 0;
    for (Piece piece = 0; piece < PIECES; piece++) {
        Bitboard now = pieces_of(position, piece_color(piece), piece_type(piece));

        for (Bitboard set = now & ~last->pieces[piece]; set;)
            rows.added[rows.added_count++] =
                row_of(network, viewer, view, piece, bitboard_pop(&set));
        for (Bitboard set = last->pieces[piece] & ~now; set;)
            rows.removed[rows.removed_count++] =
                row_of(network, viewer, view, piece, bitboard_pop(&set));
        last->pieces[piece] = now;
    }
    evaluator->kernels->update(last->hidden, last->hidden, &rows, network->width);
    memcpy(layer_at(evaluator, evaluator->ply, viewer), last->hidden,
           (size_t)network->width * sizeof(int16_t));
    evaluator->plies[evaluator->ply].computed[viewer] = true;
}

void evaluator_start(Evaluator *evaluator, const Position *root, const Network *network)
{
    evaluator->network = network = network_for(root, network);
    evaluator->kernels = kernels_best();
    evaluator->ply = 0;
    evaluator->plies[0] =
        (EvaluatorPly){.view = {network_view(root, WHITE), network_view(root, BLACK)}};

    for (int i = 0; network && i < 2 * COLORS; i++) {
        RememberedLayer *empty_board = &evaluator->remembered[i / 2][i % 2];

        memcpy(empty_board->hidden, network->hidden_biases,
               (size_t)network->width * sizeof(int16_t));
        memset(empty_board->pieces, 0, sizeof empty_board->pieces);
    }
    /* The table may spare the search the root's score, but every line is updated from here. */
    for (Color viewer = WHITE; network && viewer < COLORS; viewer++)
        rebuild_layer(evaluator, root, viewer);
}

static void advance_layer(Evaluator *evaluator, int ply, Color viewer)
{
    const Network *network = evaluator->network;
    const Changes *changes = &evaluator->plies[ply].changes;
    int view = evaluator->plies[ply].view[viewer];
    Rows rows;

    /* Unused second entries hold an older move's, which is harmless and saves the branches. */
    for (int i = 0; i < 2; i++) {
        rows.added[i] =
            row_of(network, viewer, view, changes->added[i].piece, changes->added[i].square);
        rows.removed[i] =
            row_of(network, viewer, view, changes->removed[i].piece, changes->removed[i].square);
    }
    rows.added_count = changes->added_count;
    rows.removed_count = changes->removed_count;
    evaluator->kernels->update(layer_at(evaluator, ply, viewer),
                               layer_at(evaluator, ply - 1, viewer), &rows, network->width);
    evaluator->plies[ply].computed[viewer] = true;
}

static const int16_t *current_layer(Evaluator *evaluator, const Position *position, Color viewer)
{
    const EvaluatorPly *plies = evaluator->plies;
    int ply = evaluator->ply;

    /* A king that crosses the middle changes every input, so no update leads past that move. */
    while (!plies[ply].computed[viewer] && ply > 0 &&
           plies[ply - 1].view[viewer] == plies[ply].view[viewer])
        ply--;

    if (!plies[ply].computed[viewer]) {
        rebuild_layer(evaluator, position, viewer);
    } else {
        while (ply < evaluator->ply)
            advance_layer(evaluator, ++ply, viewer);
    }
    return layer_at(evaluator, evaluator->ply, viewer);
}

static Score network_score(Evaluator *evaluator, const Position *position)
{
    const Network *network = evaluator->network;
    int bucket = network_bucket(bitboard_count(occupied_squares(position)), network->buckets);
    const int16_t *mover = current_layer(evaluator, position, position->side);
    const int16_t *opponent = current_layer(evaluator, position, opponent_of(position->side));
    int64_t sum = evaluator->kernels->forward(
        mover, opponent, &network->output_weights[2 * bucket * network->width], network->width);

    return (Score)((sum / HIDDEN_ONE + network->output_biases[bucket]) * SCORE_PER_LOGIT /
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
