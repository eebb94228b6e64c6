#include "board/fairy/san.h"

#include <stdio.h>
#include <string.h>

#include "board/fairy/movegen.h"

/* As much of the origin as tells the mover from its like. */
static SquareName origin_of(const FairyPosition *position, Move move)
{
    Square from = move_from(move);
    SquareName name = square_name(from);
    Bitboard rivals = 0;
    FairyMoves list;

    if (fairy_type_at(position, from) == PAWN)
        return fairy_is_capture(position, move) ? (SquareName){{name.text[0]}} : (SquareName){""};

    fairy_list_moves(position, &list);
    for (int i = 0; i < list.count; i++) {
        Square other = move_from(list.moves[i]);

        if (other != from && move_to(list.moves[i]) == move_to(move) &&
            position->pieces[other] == position->pieces[from])
            rivals |= square_bit(other);
    }
    if (!rivals)
        return (SquareName){""};
    if (!(rivals & file_bits(square_file(from))))
        return (SquareName){{name.text[0]}};
    return rivals & rank_bits(square_rank(from)) ? name : (SquareName){{name.text[1]}};
}

MoveText fairy_san_format(const FairyPosition *position, Move move)
{
    FairyPosition child;
    MoveText san;

    fairy_make(&child, position, move);

    const char *check = fairy_is_checkmate(&child) ? "#" : child.checkers ? "+" : "";
    char mover[2] = {fairy_rules_at(position, move_from(move))->letter};
    char promotion[3] = {'=', fairy_rules_at(&child, move_to(move))->letter};

    if (move_kind(move) == MOVE_CASTLE)
        snprintf(san.text, sizeof san.text, "O-O%s%s", move_to(move) < move_from(move) ? "-O" : "",
                 check);
    else
        snprintf(san.text, sizeof san.text, "%s%s%s%s%s%s", *mover == 'P' ? "" : mover,
                 origin_of(position, move).text, fairy_is_capture(position, move) ? "x" : "",
                 square_name(move_to(move)).text, move_is_promotion(move) ? promotion : "", check);
    return san;
}

/* Without the marks that do not identify a move. Empty if it is too long to be one. */
static MoveText bare(Word word)
{
    MoveText out = {""};

    for (int i = 0, length = 0; i < word.length; i++) {
        if (length == LENGTH(out.text) - 1)
            return (MoveText){""};
        if (!strchr("x=+#!?-", word.start[i]))
            out.text[length++] = (char)(word.start[i] == '0' ? 'O' : word.start[i]);
    }
    return out;
}

bool fairy_san_parse(Move *out, const FairyPosition *position, Word word, Error *error)
{
    MoveText wanted = bare(word);
    FairyMoves list;

    fairy_list_moves(position, &list);
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];

        if (strcmp(wanted.text, bare(word_of(fairy_san_format(position, move).text)).text) == 0 ||
            strcmp(wanted.text, coordinates_format(move, false).text) == 0 ||
            strcmp(wanted.text, coordinates_format(move, true).text) == 0) {
            *out = move;
            return true;
        }
    }
    return error_set(error, "'%.*s' is not a legal move", WORD_SHOWN(word));
}
