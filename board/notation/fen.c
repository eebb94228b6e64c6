#include "board/notation/fen.h"

#include <stdio.h>
#include <string.h>

#include "board/base/bsd.h"
#include "board/base/text.h"

bool fen_parse_prefix(Position *out, const char **cursor, Variant variant, Error *error)
{
    FenDialect dialect = {.letters = "PNBRQK",
                          .small_boards = variant == VARIANT_SMALL,
                          .outermost_rooks = variant == VARIANT_CHESS960};
    const char *text = *cursor;
    FenFields fields;
    Position position;

    if (!fen_fields_parse(&fields, &text, dialect, error))
        return false;
    position_clear(&position, fields.geometry);
    for (Square square = 0; square < SQUARES; square++) {
        if (fields.letters[square])
            position_put(&position, piece_from_letter(fields.letters[square]), square);
    }
    position.side = fields.side;
    position.castling_rooks = fields.castling_rooks;
    position.skipped = fields.en_passant;
    position.halfmove_clock = fields.halfmove_clock;
    position.fullmove_number = fields.fullmove_number;
    if (!position_finish(&position, error))
        return false;
    *out = position;
    *cursor = text;
    return true;
}

bool fen_parse(Position *out, const char *text, Variant variant, Error *error)
{
    char plain[4 * sizeof(FenText)];
    Position position;

    /* A FEN copied from a web page often has long dashes. */
    if (strlcpy(plain, text, sizeof plain) < sizeof plain) {
        text_make_plain(plain);
        text = plain;
    }
    if (!fen_parse_prefix(&position, &text, variant, error))
        return false;

    Word extra = word_next(&text);

    if (extra.length > 0)
        return error_set(error, "unexpected '%.*s' after the FEN", WORD_SHOWN(extra));
    *out = position;
    return true;
}

bool fen_parse_options(Position *out, Variant *variant, const char *variant_name, const char *fen,
                       Error *error)
{
    Variant chosen = VARIANT_CHESS;

    if (variant_name && !variant_parse(&chosen, variant_name, error))
        return false;
    if (!fen_parse(out, fen ? fen : variant_start_fen(chosen), chosen, error))
        return error_prefix(error, "--fen");
    *variant = chosen;
    return true;
}

FenText fen_format_without_counters(const Position *position)
{
    FenFields fields = {.geometry = position->geometry,
                        .side = position->side,
                        .castling_rooks = position->castling_rooks,
                        .en_passant = position->en_passant,
                        .en_passant_victim = NO_SQUARE};

    for (Bitboard pieces = occupied_squares(position); pieces;) {
        Square square = bitboard_pop(&pieces);

        fields.letters[square] = piece_letter(piece_at(position, square));
    }
    return fen_fields_format(&fields);
}

FenText fen_format(const Position *position)
{
    FenText fen = fen_format_without_counters(position);
    size_t length = strlen(fen.text);

    snprintf(fen.text + length, sizeof fen.text - length, " %d %d",
             int_min(position->halfmove_clock, MAX_COUNTER),
             int_min(position->fullmove_number, MAX_COUNTER));
    return fen;
}
