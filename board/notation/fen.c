#include "board/notation/fen.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "board/base/bsd.h"
#include "board/base/text.h"

/* The placement as written, top rank first, before the size of the board is known. */
typedef struct Rows {
    Piece pieces[RANKS][FILES];
    int files, ranks;
} Rows;

static bool read_row(Rows *rows, Word row, Error *error)
{
    int file = 0;

    if (rows->ranks == RANKS)
        return error_set(error, "the board has more than 8 ranks");
    for (int i = 0; i < row.length; i++) {
        char letter = row.start[i];
        Piece piece = piece_from_letter(letter);
        int run = letter >= '1' && letter <= '9' ? letter - '0' : 1;

        if (piece == NO_PIECE && (letter < '1' || letter > '9'))
            return error_set(error, "'%.*s' in '%.*s' is not a piece",
                             int_max(text_utf8_length(row.start + i), 1), row.start + i,
                             WORD_SHOWN(row));
        if (file + run > FILES)
            return error_set(error, "the rank '%.*s' has more than 8 squares", WORD_SHOWN(row));
        while (run-- > 0)
            rows->pieces[rows->ranks][file++] = piece;
    }
    if (rows->ranks > 0 && file != rows->files)
        return error_set(error, "the rank '%.*s' has %d squares, but the one before it has %d",
                         WORD_SHOWN(row), file, rows->files);
    rows->files = file;
    rows->ranks++;
    return true;
}

static bool read_placement(Position *position, Word word, Variant variant, Error *error)
{
    Rows rows = {0};
    int smallest = variant == VARIANT_SMALL ? MIN_BOARD_SIDE : FILES;

    if (word.length == 0)
        return error_set(error, "the FEN is empty");
    for (int start = 0, end = 0; start <= word.length; start = ++end) {
        while (end < word.length && word.start[end] != '/')
            end++;
        if (!read_row(&rows, (Word){word.start + start, end - start}, error))
            return false;
    }
    if (rows.files < smallest || rows.ranks < smallest)
        return error_set(error, "the board has %d files and %d ranks; %s", rows.files, rows.ranks,
                         variant == VARIANT_SMALL
                             ? "4 of each is the least"
                             : "chess has 8 of each (see the variant 'small')");

    position_clear(position, geometry_of(rows.files, rows.ranks));
    for (int row = 0; row < rows.ranks; row++) {
        for (int file = 0; file < rows.files; file++) {
            if (rows.pieces[row][file] != NO_PIECE)
                position_put(position, rows.pieces[row][file],
                             square_at(file, rows.ranks - 1 - row));
        }
    }
    return true;
}

static bool read_side(Position *position, Word word, Error *error)
{
    if (word.length == 0)
        return error_set(error, "the FEN ends before the side to move (w or b)");
    if (!word_is_any_case(word, "w") && !word_is_any_case(word, "b"))
        return error_set(error, "the side to move is '%.*s', not w or b", WORD_SHOWN(word));
    position->side = word_is_any_case(word, "w") ? WHITE : BLACK;
    return true;
}

static Bitboard rook_on_wing(const Position *position, Color color, bool kingside, Variant variant)
{
    Bitboard back_rank = position->geometry->back_rank[color];
    Bitboard king = pieces_of(position, color, KING) & back_rank;
    Bitboard rooks =
        pieces_of(position, color, ROOK) & back_rank & (kingside ? ~(king - 1) : king - 1);

    if (variant != VARIANT_CHESS960)
        return king & file_bits(FILE_E) ? rooks & file_bits(kingside ? FILE_H : FILE_A) : 0;
    if (!rooks)
        return 0;
    return square_bit(kingside ? bitboard_last(rooks) : bitboard_first(rooks));
}

static bool read_castling(Position *position, Word word, Variant variant, Error *error)
{
    if (word.length == 0)
        return error_set(error, "the FEN ends before the castling rights (such as KQkq or -)");
    for (int i = 0; i < word.length && !word_is(word, "-"); i++) {
        int letter = tolower((unsigned char)word.start[i]);
        Color color = letter == word.start[i] ? BLACK : WHITE;

        if (letter == 'k' || letter == 'q')
            position->castling_rooks |= rook_on_wing(position, color, letter == 'k', variant);
        else if (letter >= 'a' && letter <= 'h')
            position->castling_rooks |=
                position->geometry->back_rank[color] & file_bits(letter - 'a');
        else
            return error_set(error, "the castling rights '%.*s' are not like KQkq, HAha or -",
                             WORD_SHOWN(word));
    }
    return true;
}

static bool read_en_passant(Position *position, Word word, Error *error)
{
    if (word.length == 0)
        return error_set(error, "the FEN ends before the en-passant square (such as e3 or -)");
    position->skipped = word.length == 2 ? square_from_name(word.start) : NO_SQUARE;
    if (position->skipped == NO_SQUARE && !word_is(word, "-"))
        return error_set(error, "the en-passant square '%.*s' is not like e3 or -",
                         WORD_SHOWN(word));
    return true;
}

/* A word that does not start like a number belongs to whatever follows the FEN. */
static bool read_counter(int *counter, const char **cursor, Error *error)
{
    const char *start = text_skip_spaces(*cursor);
    Word word = {start, (int)strcspn(start, " \t\r\n;")};
    int64_t value = 0;

    if (!text_is_digit(*start) && *start != '-')
        return true;
    if (!word_to_integer(word, 0, MAX_COUNTER, &value))
        return error_set(error, "the move counter '%.*s' is not a number from 0 to %d",
                         WORD_SHOWN(word), MAX_COUNTER);
    *counter = (int)value;
    *cursor = start + word.length;
    return true;
}

/* In EPD a semicolon may follow the last field at once. */
static Word next_field(const char **cursor)
{
    Word word = word_next(cursor);
    const char *semicolon = memchr(word.start, ';', (size_t)word.length);

    if (semicolon) {
        word.length = (int)(semicolon - word.start);
        *cursor = semicolon;
    }
    return word;
}

bool fen_parse_prefix(Position *out, const char **cursor, Variant variant, Error *error)
{
    const char *text = *cursor;
    Position position = {.geometry = geometry_of(FILES, RANKS)};

    if (!read_placement(&position, word_next(&text), variant, error) ||
        !read_side(&position, word_next(&text), error) ||
        !read_castling(&position, word_next(&text), variant, error) ||
        !read_en_passant(&position, next_field(&text), error) ||
        !read_counter(&position.halfmove_clock, &text, error) ||
        !read_counter(&position.fullmove_number, &text, error) ||
        !position_finish(&position, error))
        return false;

    position.fullmove_number = int_max(position.fullmove_number, 1);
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

static char *write_placement(char *out, const Position *position)
{
    for (int rank = position->geometry->ranks - 1; rank >= 0; rank--) {
        for (int file = 0; file < position->geometry->files; file++) {
            Piece piece = piece_at(position, square_at(file, rank));

            if (piece != NO_PIECE)
                *out++ = piece_letter(piece);
            else if (file > 0 && text_is_digit(out[-1]))
                out[-1]++;
            else
                *out++ = '1';
        }
        *out++ = rank > 0 ? '/' : ' ';
    }
    return out;
}

static char *write_castling(char *out, const Position *position)
{
    bool by_file = position_needs_chess960(position);

    if (!position->castling_rooks)
        *out++ = '-';
    for (Color color = WHITE; color < COLORS; color++) {
        for (int file = FILE_H; file >= FILE_A; file--) {
            int letter = by_file ? 'a' + file : file == FILE_H ? 'k' : 'q';

            if (position->castling_rooks & position->by_color[color] & file_bits(file))
                *out++ = (char)(color == WHITE ? toupper(letter) : letter);
        }
    }
    return out;
}

FenText fen_format_without_counters(const Position *position)
{
    FenText fen;
    char *out = write_placement(fen.text, position);

    *out++ = position->side == WHITE ? 'w' : 'b';
    *out++ = ' ';
    out = write_castling(out, position);
    snprintf(out, 4, " %s",
             position->en_passant == NO_SQUARE ? "-" : square_name(position->en_passant).text);
    return fen;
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
