#include "board/fairy/fen.h"

bool fairy_fen_parse_prefix(FairyPosition *out, const char **cursor, const PieceSet *piece_set,
                            Error *error)
{
    char letters[MAX_FAIRY_TYPES] = "";
    FenDialect dialect = {.letters = letters, .small_boards = true, .fairy = true};
    const char *text = *cursor;
    FenFields fields;
    FairyPosition position;

    for (int type = 0, count = 0; type < piece_set->count; type++) {
        if (type != NO_TYPE)
            letters[count++] = piece_set->types[type].letter;
    }
    if (!fen_fields_parse(&fields, &text, dialect, error))
        return false;
    fairy_clear(&position, piece_set, fields.geometry);
    for (Square square = 0; square < SQUARES; square++) {
        if (fields.letters[square])
            fairy_put(&position, piece_set_piece(piece_set, fields.letters[square]), square);
    }
    position.side = fields.side;
    position.castling_rooks = fields.castling_rooks;
    position.en_passant = (uint8_t)fields.en_passant;
    position.en_passant_victim = (uint8_t)fields.en_passant_victim;
    if (!fairy_finish(&position, error))
        return false;
    *out = position;
    *cursor = text;
    return true;
}

FenText fairy_fen_format(const FairyPosition *position)
{
    bool names_victim = position->en_passant != NO_SQUARE &&
                        fairy_type_at(position, position->en_passant_victim) == BEROLINA;
    FenFields fields = {.geometry = position->geometry,
                        .side = position->side,
                        .castling_rooks = position->castling_rooks,
                        .en_passant = position->en_passant,
                        .en_passant_victim =
                            names_victim ? position->en_passant_victim : NO_SQUARE};

    for (Bitboard pieces = fairy_occupied(position); pieces;) {
        Square square = bitboard_pop(&pieces);

        fields.letters[square] = piece_set_letter(position->piece_set, position->pieces[square]);
    }
    return fen_fields_format(&fields);
}
