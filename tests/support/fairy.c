#include "tests/support/fairy.h"

#include "board/fairy/san.h"

const PieceSet *test_army(void)
{
    static const char *const pieces[] = {"W=knight+king", "D=knight+pawn", "L=camel",
                                         "H=nightrider"};
    static PieceSet piece_set;

    if (piece_set.count == 0) {
        piece_set_init(&piece_set);
        for (int i = 0; i < LENGTH(pieces); i++)
            ck_assert(piece_set_define(&piece_set, pieces[i], NULL));
    }
    return &piece_set;
}

FairyPosition fairy_from(const char *fen)
{
    const char *cursor = fen;
    FairyPosition position;
    Error error;

    if (!fairy_fen_parse_prefix(&position, &cursor, test_army(), &error))
        ck_abort_msg("%s: %s", fen, error.message);
    return position;
}

Move fairy_move_in(const FairyPosition *position, const char *text)
{
    Move move = NO_MOVE;
    Error error;

    if (!fairy_san_parse(&move, position, word_of(text), &error))
        ck_abort_msg("%s: %s", fairy_fen_format(position).text, error.message);
    return move;
}

void visit_fairy_positions(int games, void (*visit)(const FairyPosition *position))
{
    static const char *const starts[] = {
        "rhazkcwr/xpxpxpxp/8/8/8/8/PXPXXPXP/RDLQKBHR w KQkq -",
        "r3k2r/xxpp1xxp/8/X1P2X1P/x1p2x1p/8/XXPP1XXP/R3K2R w KQkq -",
        "wdkbhr/xpxpxp/6/6/XPXPXP/CLKNAH w - -",
        "kr2/1x1p/4/X1P1/1QWK w - -",
        "7k/1X2P3/8/8/8/8/1p3x2/R2HK2B w Q -",
    };

    for (int game = 0; game < games; game++) {
        FairyPosition position = fairy_from(starts[game % LENGTH(starts)]);
        Random random = random_stream(6, (uint64_t)game);

        for (int ply = 0; ply < 120; ply++) {
            FairyMoves list;

            visit(&position);
            fairy_list_moves(&position, &list);
            if (list.count == 0)
                break;
            fairy_play(&position, list.moves[random_below(&random, list.count)]);
        }
    }
}
