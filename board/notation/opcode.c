#include "board/notation/opcode.h"

#include <string.h>

#include "board/movegen.h"
#include "board/notation/illegal.h"
#include "board/notation/san.h"

enum { KIND_DIGITS = 2 };

static int kind_of(const Position *position, Move move)
{
    if (move_kind(move) == MOVE_CASTLE)
        return move_to(move) > move_from(move) ? OPCODE_CASTLE_KINGSIDE : OPCODE_CASTLE_QUEENSIDE;
    if (move_is_promotion(move))
        return OPCODE_TO_KNIGHT + move_promotion(move) - KNIGHT;
    if (move_kind(move) == MOVE_EN_PASSANT)
        return OPCODE_EN_PASSANT;
    return move_is_capture(position, move) ? OPCODE_CAPTURE : OPCODE_QUIET;
}

MoveText opcode_format(const Position *position, Move move)
{
    if (move == NO_MOVE)
        return (MoveText){"000000"};

    Square from = move_from(move);
    Square to = move_kind(move) == MOVE_CASTLE ? castle_king_target(move) : move_to(move);

    return (MoveText){{'0', (char)('0' + kind_of(position, move)), (char)('1' + square_file(from)),
                       (char)('1' + square_rank(from)), (char)('1' + square_file(to)),
                       (char)('1' + square_rank(to))}};
}

bool word_is_opcode(Word word)
{
    int digits = 0;

    while (digits < word.length && text_is_digit(word.start[digits]))
        digits++;
    return digits == OPCODE_DIGITS && word.length == OPCODE_DIGITS;
}

static Square square_from_digits(const char *digits)
{
    return square_from_name((const char[]){(char)(digits[0] - '1' + 'a'), digits[1]});
}

bool opcode_parse(Move *out, const Position *position, Word word, Error *error)
{
    if (!word_is_opcode(word))
        return error_set(error, "'%.*s' is not an operation code of six digits", WORD_SHOWN(word));

    int kind = 10 * (word.start[0] - '0') + word.start[1] - '0';
    const char *squares = word.start + KIND_DIGITS;
    Square from = square_from_digits(squares);
    Square to = square_from_digits(squares + 2);
    Move same_squares = NO_MOVE;
    MoveList list;

    if (kind > OPCODE_CASTLE_QUEENSIDE || from == NO_SQUARE || to == NO_SQUARE)
        return error_set(error, "'%.*s' is not a move: kinds are 00 to 08, files and ranks 1 to 8",
                         WORD_SHOWN(word));
    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        MoveText code = opcode_format(position, list.moves[i]);

        if (memcmp(code.text, word.start, OPCODE_DIGITS) == 0) {
            *out = list.moves[i];
            return true;
        }
        if (!same_squares && memcmp(code.text + KIND_DIGITS, squares, 4) == 0)
            same_squares = list.moves[i];
    }
    if (same_squares)
        return error_set(error, "'%.*s' is of the wrong kind: %s is %s", WORD_SHOWN(word),
                         san_format(position, same_squares).text,
                         opcode_format(position, same_squares).text);
    illegal_explain(position, from, to, error);
    return error_prefix(error, "'%.*s' is illegal", WORD_SHOWN(word));
}
