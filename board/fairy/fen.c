#include "board/fairy/fen.h"

#include <ctype.h>
#include <string.h>

#include "board/base/bsd.h"
#include "board/base/text.h"

/* In EPD a semicolon may follow a field at once. */
static Word take_field(const char **cursor)
{
    const char *start = text_skip_spaces(*cursor);
    Word field = {start, (int)strcspn(start, "; \t\n\v\f\r")};

    *cursor = start + field.length;
    return field;
}

static bool is_run(char letter)
{
    return letter >= '1' && letter <= '9';
}

static bool measure_board(const Geometry **geometry, Word placement, Error *error)
{
    int files = 0;
    int ranks = 0;

    for (int i = 0, width = 0; i <= placement.length; i++) {
        if (i < placement.length && placement.start[i] != '/') {
            width += is_run(placement.start[i]) ? placement.start[i] - '0' : 1;
            if (width > FILES)
                return error_set(error, "a rank has more than 8 squares");
            continue;
        }
        if (ranks++ > 0 && width != files)
            return error_set(error, "a rank has %d squares, but the one before it has %d", width,
                             files);
        files = width;
        width = 0;
    }
    if (files < MIN_BOARD_SIDE || ranks < MIN_BOARD_SIDE || ranks > RANKS)
        return error_set(error, "the board has %d files and %d ranks; it needs 4 to 8 of each",
                         files, ranks);
    *geometry = geometry_of(files, ranks);
    return true;
}

static bool read_men(FairyPosition *position, Word placement, Error *error)
{
    int rank = position->geometry->ranks - 1;

    for (int i = 0, file = 0; i < placement.length; i++) {
        char letter = placement.start[i];
        Piece piece = army_piece(position->army, letter);

        if (letter == '/') {
            rank--;
            file = 0;
        } else if (is_run(letter)) {
            file += letter - '0';
        } else if (piece != NO_PIECE) {
            fairy_put(position, piece, square_at(file++, rank));
        } else {
            return error_set(error, "'%c' is not a piece%s", letter,
                             isalpha((unsigned char)letter) ? "; define it with --piece" : "");
        }
    }
    return true;
}

static bool refuse_field(Word field, const char *name, const char *forms, Error *error)
{
    if (field.length == 0)
        return error_set(error, "the FEN ends before the %s (%s)", name, forms);
    return error_set(error, "'%.*s' cannot be the %s (%s)", WORD_SHOWN(field), name, forms);
}

static bool read_mover(FairyPosition *position, Word field, Error *error)
{
    position->side = word_is_any_case(field, "b") ? BLACK : WHITE;
    return position->side == BLACK || word_is_any_case(field, "w") ||
           refuse_field(field, "side to move", "w or b", error);
}

static bool read_rights(FairyPosition *position, Word field, Error *error)
{
    if (word_is(field, "-"))
        return true;
    if (field.length == 0 || (int)strspn(field.start, "KQkqABCDEFGHabcdefgh") < field.length)
        return refuse_field(field, "castling rights", "such as KQkq, HAha or -", error);

    for (int i = 0; i < field.length; i++) {
        int letter = tolower(field.start[i]);
        Color color = letter == field.start[i] ? BLACK : WHITE;
        int file = letter == 'k' ? FILE_H : letter == 'q' ? FILE_A : letter - 'a';

        if (letter <= 'h' || square_file(position->king[color]) == FILE_E)
            position->castling_rooks |= position->geometry->back_rank[color] & file_bits(file);
    }
    return true;
}

static bool read_skipped(FairyPosition *position, Word field, Error *error)
{
    Square skipped = field.length >= 2 ? square_from_name(field.start) : NO_SQUARE;
    Square victim = field.length == 4 ? square_from_name(field.start + 2) : NO_SQUARE;

    position->en_passant = (uint8_t)skipped;
    position->en_passant_victim = (uint8_t)victim;
    return word_is(field, "-") ||
           (skipped != NO_SQUARE && (field.length == 2 || victim != NO_SQUARE)) ||
           refuse_field(field, "en-passant square", "such as e3, b3c4 or -", error);
}

static bool skip_counters(const char **cursor, Error *error)
{
    for (int i = 0; i < 2; i++) {
        const char *rest = *cursor;
        Word field = take_field(&rest);
        int64_t unused = 0;

        if (!text_is_digit(*field.start) && *field.start != '-')
            break;
        if (!word_to_integer(field, 0, MAX_COUNTER, &unused))
            return refuse_field(field, "move counter", "0 to 1000000", error);
        *cursor = rest;
    }
    return true;
}

bool fairy_fen_parse_prefix(FairyPosition *out, const char **cursor, const Army *army, Error *error)
{
    const char *text = *cursor;
    Word placement = take_field(&text);
    const Geometry *geometry = NULL;
    FairyPosition position;

    if (placement.length == 0)
        return error_set(error, "the FEN is empty");
    if (!measure_board(&geometry, placement, error))
        return false;
    fairy_clear(&position, army, geometry);
    if (!read_men(&position, placement, error) ||
        !read_mover(&position, take_field(&text), error) ||
        !read_rights(&position, take_field(&text), error) ||
        !read_skipped(&position, take_field(&text), error) || !skip_counters(&text, error) ||
        !fairy_finish(&position, error))
        return false;
    *out = position;
    *cursor = text;
    return true;
}

/* Only fit to be written down: a queen stands in for each fairy piece. */
static Position stand_in_for(const FairyPosition *position)
{
    Position plain;

    position_clear(&plain, position->geometry);
    for (Bitboard set = fairy_occupied(position); set;) {
        Square square = bitboard_pop(&set);
        Piece piece = position->pieces[square];

        position_put(&plain, piece < PIECES ? piece : piece_of(piece_color(piece), QUEEN), square);
    }
    plain.side = position->side;
    plain.castling_rooks = position->castling_rooks;
    plain.en_passant = position->en_passant;
    return plain;
}

FenText fairy_fen_format(const FairyPosition *position)
{
    Position plain = stand_in_for(position);
    FenText fen = fen_format_without_counters(&plain);
    char *letter = fen.text;

    for (int rank = RANKS - 1; rank >= 0; rank--) {
        for (Bitboard set = fairy_occupied(position) & rank_bits(rank); set;) {
            letter += strspn(letter, "12345678/");
            *letter++ = army_letter(position->army, position->pieces[bitboard_pop(&set)]);
        }
    }
    if (position->en_passant != NO_SQUARE &&
        fairy_type_at(position, position->en_passant_victim) == BEROLINA)
        strlcat(fen.text, square_name(position->en_passant_victim).text, sizeof fen.text);
    return fen;
}
