#include "engine/analysis/pawn_scale.h"

#include <stdlib.h>

#include "board/base/memory.h"
#include "board/notation/fen.h"
#include "eval/evaluator.h"

/* What players and their programs customarily count for being so much ahead, and no more. */
static const struct {
    PieceType type;
    int centipawns;
} points[SCALE_POINTS] = {{NO_TYPE, 0}, {PAWN, 125}, {KNIGHT, 450}, {ROOK, 575}, {QUEEN, 900}};

/* Quiet and symmetrical, from the opening to the ending. */
static const char *const level_positions[] = {
    "r1bq1rk1/ppp2ppp/2np1n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQ1RK1 w - -",
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/3P4/2N1PN2/PP2BPPP/R1BQ1RK1 w - -",
    "r2q1rk1/pp3pbp/2n1p1p1/8/8/2N1P1P1/PP3PBP/R2Q1RK1 w - -",
    "3r2k1/ppq2pp1/2p2n1p/8/8/2P2N1P/PPQ2PP1/3R2K1 w - -",
    "2r3k1/p3bppp/1p2pn2/8/8/1P2PN2/P3BPPP/2R3K1 w - -",
    "4r1k1/pp1n1ppp/2p5/8/8/2P5/PP1N1PPP/4R1K1 w - -"};

/* White's score without Black's piece on the square, on average over who is to move. */
static Score score_without(Evaluator *evaluator, const Network *network, const Position *whole,
                           Square missing)
{
    Score sum = 0;

    for (Color side = WHITE; side < COLORS; side++) {
        Position position;

        position_clear(&position, whole->geometry);
        for (Bitboard pieces = occupied_squares(whole) ^ square_bit(missing); pieces;) {
            Square square = bitboard_pop(&pieces);

            position_put(&position, piece_at(whole, square), square);
        }
        position.side = side;
        if (position_finish(&position, NULL)) {
            evaluator_start(evaluator, &position, network);
            sum += (side == WHITE ? 1 : -1) * evaluator_score(evaluator, &position);
        }
    }
    return sum / COLORS;
}

static Score mean_worth(Evaluator *evaluator, const Network *network, PieceType type)
{
    Score sum = 0;
    int count = 0;

    for (int i = 0; i < LENGTH(level_positions); i++) {
        Position position;

        fen_parse(&position, level_positions[i], VARIANT_CHESS, NULL);
        for (Bitboard pieces = pieces_of(&position, BLACK, type); pieces; count++)
            sum += score_without(evaluator, network, &position, bitboard_pop(&pieces));
    }
    return sum / int_max(count, 1);
}

bool pawn_scale_measure(PawnScale *out, const Network *network, Error *error)
{
    Evaluator *evaluator = memory_allocate_aligned(sizeof *evaluator);

    if (!evaluator)
        return error_set(error, "out of memory");
    out->scores[0] = 0;
    for (int i = 1; i < SCALE_POINTS; i++) {
        /* A network may hardly tell one won position from another. */
        Score least = out->scores[i - 1] + out->scores[i - 1] / 8 + 1;

        out->scores[i] = int_max(mean_worth(evaluator, network, points[i].type), least);
    }
    memory_free_aligned(evaluator);
    return true;
}

/* Linear between the points, and in proportion beyond the last. */
int pawn_scale_centipawns(const PawnScale *scale, Score score)
{
    int size = abs(score);
    int high = 1;

    while (high < SCALE_POINTS - 1 && size > scale->scores[high])
        high++;

    int low = size > scale->scores[high] ? 0 : high - 1;
    int centipawns =
        points[low].centipawns + (size - scale->scores[low]) *
                                     (points[high].centipawns - points[low].centipawns) /
                                     (scale->scores[high] - scale->scores[low]);

    return score < 0 ? -centipawns : centipawns;
}
