#include "board/book/polyglot.h"

#include "board/book/polyglot_numbers.h"
#include "board/notation/coordinates.h"

enum { CASTLING_NUMBERS = 768, EN_PASSANT_NUMBERS = 772, WHITE_TO_MOVE_NUMBER = 780 };

static uint64_t read_big_endian(const uint8_t *bytes, int size)
{
    uint64_t value = 0;

    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static void write_big_endian(uint8_t *bytes, uint64_t value, int size)
{
    for (int i = size - 1; i >= 0; i--, value >>= 8)
        bytes[i] = (uint8_t)value;
}

PolyglotEntry polyglot_entry_read(const uint8_t *bytes)
{
    return (PolyglotEntry){read_big_endian(bytes, 8), (uint16_t)read_big_endian(bytes + 8, 2),
                           (uint16_t)read_big_endian(bytes + 10, 2)};
}

void polyglot_entry_write(uint8_t *bytes, PolyglotEntry entry)
{
    write_big_endian(bytes, entry.key, 8);
    write_big_endian(bytes + 8, entry.move, 2);
    write_big_endian(bytes + 10, entry.weight, 2);
    write_big_endian(bytes + 12, 0, 4);
}

static bool is_queenside(const Position *position, Square rook)
{
    return rook < king_square(position, piece_color(piece_at(position, rook)));
}

bool polyglot_covers(const Position *position)
{
    for (Bitboard rights = position->castling_rooks; rights;) {
        Square rook = bitboard_pop(&rights);
        Bitboard rooks = pieces_of(position, piece_color(piece_at(position, rook)), ROOK) &
                         rank_bits(square_rank(rook));

        if (rook != (is_queenside(position, rook) ? bitboard_first(rooks) : bitboard_last(rooks)))
            return false;
    }
    return geometry_is_standard(position->geometry);
}

/* Unlike in our own keys, a pawn that stands ready counts even if it is pinned. */
static bool pawn_stands_ready(const Position *position)
{
    return position->skipped != NO_SQUARE &&
           pawn_attacks(opponent_of(position->side), position->skipped) &
               pieces_of(position, position->side, PAWN);
}

uint64_t polyglot_key(const Position *position)
{
    uint64_t key = position->side == WHITE ? polyglot_numbers[WHITE_TO_MOVE_NUMBER] : 0;

    for (Bitboard pieces = occupied_squares(position); pieces;) {
        Square square = bitboard_pop(&pieces);
        Piece piece = piece_at(position, square);
        int kind = 2 * piece_type(piece) + (piece_color(piece) == WHITE);

        key ^= polyglot_numbers[SQUARES * kind + square];
    }
    for (Bitboard rights = position->castling_rooks; rights;) {
        Square rook = bitboard_pop(&rights);

        key ^= polyglot_numbers[CASTLING_NUMBERS + 2 * piece_color(piece_at(position, rook)) +
                                is_queenside(position, rook)];
    }
    if (pawn_stands_ready(position))
        key ^= polyglot_numbers[EN_PASSANT_NUMBERS + square_file(position->skipped)];
    return key;
}

uint16_t polyglot_move_code(Move move)
{
    int promotion = move_is_promotion(move) ? move_promotion(move) - PAWN : 0;

    return (uint16_t)(move_to(move) | move_from(move) << 6 | promotion << 12);
}

Move polyglot_move(const Position *position, uint16_t code)
{
    Square from = code >> 6 & 63;
    Square to = code & 63;
    PieceType promotion = PAWN + (code >> 12);

    if (promotion > QUEEN)
        return NO_MOVE;

    Move written =
        promotion == PAWN ? move_of(from, to, MOVE_NORMAL) : move_promoting(from, to, promotion);

    return coordinates_parse(position, word_of(coordinates_format(written, true).text));
}
