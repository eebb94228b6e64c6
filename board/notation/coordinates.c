#include "board/notation/coordinates.h"

#include <ctype.h>
#include <string.h>

#include "board/movegen.h"

/* Any other castling could be mistaken for a step of the king, so it always names the rook. */
static bool is_ordinary_castling(Move move)
{
    int rook_file = square_file(move_to(move));

    return move_kind(move) == MOVE_CASTLE && square_file(move_from(move)) == FILE_E &&
           (rook_file == FILE_A || rook_file == FILE_H);
}

MoveText coordinates_format(Move move, bool chess960)
{
    MoveText out = {"0000"};
    Square to = !chess960 && is_ordinary_castling(move) ? castle_king_target(move) : move_to(move);

    if (move == NO_MOVE)
        return out;
    memcpy(out.text, square_name(move_from(move)).text, 2);
    memcpy(out.text + 2, square_name(to).text, 2);
    if (move_is_promotion(move))
        out.text[4] = piece_letter(piece_of(BLACK, move_promotion(move)));
    return out;
}

Move coordinates_parse(const Position *position, Word word)
{
    if (word.length != 4 && word.length != 5)
        return NO_MOVE;

    Square from = square_from_name(word.start);
    Square to = square_from_name(word.start + 2);
    int promotion = word.length == 5 ? tolower((unsigned char)word.start[4]) : 0;
    MoveList list;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];
        bool arrives =
            move_to(move) == to || (is_ordinary_castling(move) && castle_king_target(move) == to);

        if (move_from(move) == from && arrives &&
            coordinates_format(move, true).text[4] == promotion)
            return move;
    }
    return NO_MOVE;
}
