#include "board/zobrist.h"

#include "board/base/random.h"

Zobrist zobrist;

AT_START_UP static void fill_zobrist(void)
{
    Random random = {1852};

    for (Square square = 0; square < SQUARES; square++) {
        for (Piece piece = 0; piece < PIECES; piece++)
            zobrist.piece[piece][square] = random_next(&random);
        zobrist.castling_rook[square] = random_next(&random);
        zobrist.en_passant[square] = random_next(&random);
    }
    zobrist.black_to_move = random_next(&random);
}
