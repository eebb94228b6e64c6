#include "board/notation/fen_fields.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "board/base/text.h"

/* The placement as written, top rank first, before the size of the board is known. */
typedef struct FenRows {
    char letters[RANKS][FILES];
    int files, ranks;
} FenRows;

static bool read_row(FenRows *rows, Word row, FenDialect dialect, Error *error)
{
    int file = 0;

    if (rows->ranks == RANKS)
        return error_set(error, "the board has more than 8 ranks");
    for (int i = 0; i < row.length; i++) {
        char letter = row.start[i];
        bool is_run = letter >= '1' && letter <= '9';
        int run = is_run ? letter - '0' : 1;

        if (!is_run && !strchr(dialect.letters, toupper((unsigned char)letter)))
            return error_set(
                error, "'%.*s' in '%.*s' is not a piece%s",
                int_max(text_utf8_length(row.start + i), 1), row.start + i, WORD_SHOWN(row),
                dialect.fairy && isalpha((unsigned char)letter) ? "; define it with --piece" : "");
        if (file + run > FILES)
            return error_set(error, "the rank '%.*s' has more than 8 squares", WORD_SHOWN(row));
        while (run-- > 0)
            rows->letters[rows->ranks][file++] = (char)(is_run ? 0 : letter);
    }
    if (rows->ranks > 0 && file != rows->files)
        return error_set(error, "the rank '%.*s' has %d squares, but the one before it has %d",
                         WORD_SHOWN(row), file, rows->files);
    rows->files = file;
    rows->ranks++;
    return true;
}

static bool read_placement(FenFields *fields, Word word, FenDialect dialect, Error *error)
{
    FenRows rows = {0};
    int smallest = dialect.small_boards ? MIN_BOARD_SIDE : FILES;

    if (word.length == 0)
        return error_set(error, "the FEN is empty");
    for (int start = 0, end = 0; start <= word.length; start = ++end) {
        while (end < word.length && word.start[end] != '/')
            end++;
        if (!read_row(&rows, (Word){word.start + start, end - start}, dialect, error))
            return false;
    }
    if (rows.files < smallest || rows.ranks < smallest)
        return error_set(error, "the board has %d files and %d ranks; %s", rows.files, rows.ranks,
                         dialect.small_boards ? "4 of each is the least"
                                              : "chess has 8 of each (see the variant 'small')");

    fields->geometry = geometry_of(rows.files, rows.ranks);
    for (int row = 0; row < rows.ranks; row++)
        memcpy(&fields->letters[square_at(FILE_A, rows.ranks - 1 - row)], rows.letters[row], FILES);
    return true;
}

static bool read_side(FenFields *fields, Word word, Error *error)
{
    if (word.length == 0)
        return error_set(error, "the FEN ends before the side to move (w or b)");
    if (!word_is_any_case(word, "w") && !word_is_any_case(word, "b"))
        return error_set(error, "the side to move is '%.*s', not w or b", WORD_SHOWN(word));
    fields->side = word_is_any_case(word, "w") ? WHITE : BLACK;
    return true;
}

static Bitboard on_back_rank(const FenFields *fields, Color color, PieceType type)
{
    Bitboard found = 0;

    for (Bitboard squares = fields->geometry->back_rank[color]; squares;) {
        Square square = bitboard_pop(&squares);

        if (fields->letters[square] == piece_letter(piece_of(color, type)))
            found |= square_bit(square);
    }
    return found;
}

static Bitboard rook_on_wing(const FenFields *fields, Color color, bool kingside,
                             FenDialect dialect)
{
    Bitboard king = on_back_rank(fields, color, KING);
    Bitboard rooks = on_back_rank(fields, color, ROOK) & (kingside ? ~(king - 1) : king - 1);

    if (!dialect.outermost_rooks)
        return king & file_bits(FILE_E) ? rooks & file_bits(kingside ? FILE_H : FILE_A) : 0;
    if (!rooks)
        return 0;
    return square_bit(kingside ? bitboard_last(rooks) : bitboard_first(rooks));
}

static bool read_castling(FenFields *fields, Word word, FenDialect dialect, Error *error)
{
    if (word.length == 0)
        return error_set(error, "the FEN ends before the castling rights (such as KQkq or -)");
    for (int i = 0; i < word.length && !word_is(word, "-"); i++) {
        int letter = tolower((unsigned char)word.start[i]);
        Color color = letter == word.start[i] ? BLACK : WHITE;

        if (letter == 'k' || letter == 'q')
            fields->castling_rooks |= rook_on_wing(fields, color, letter == 'k', dialect);
        else if (letter >= 'a' && letter <= 'h')
            fields->castling_rooks |= fields->geometry->back_rank[color] & file_bits(letter - 'a');
        else
            return error_set(error, "the castling rights '%.*s' are not like KQkq, HAha or -",
                             WORD_SHOWN(word));
    }
    return true;
}

static bool read_en_passant(FenFields *fields, Word word, FenDialect dialect, Error *error)
{
    if (word.length == 0)
        return error_set(error, "the FEN ends before the en-passant square (such as e3 or -)");
    fields->en_passant_victim =
        dialect.fairy && word.length == 4 ? square_from_name(word.start + 2) : NO_SQUARE;
    fields->en_passant = word.length == 2 || fields->en_passant_victim != NO_SQUARE
                             ? square_from_name(word.start)
                             : NO_SQUARE;
    if (fields->en_passant == NO_SQUARE && !word_is(word, "-"))
        return error_set(error, "the en-passant square '%.*s' is not like e3%s or -",
                         WORD_SHOWN(word), dialect.fairy ? ", b3c4" : "");
    return true;
}

/* A dash stands for no counter. Any other word that is no number is not part of the FEN. */
static bool read_counter(int *counter, const char **cursor, Error *error)
{
    const char *start = text_skip_spaces(*cursor);
    Word word = {start, (int)strcspn(start, " \t\r\n;")};
    int64_t value = 0;

    if (!text_is_digit(*start) && *start != '-')
        return true;
    if (!word_is(word, "-") && !word_to_integer(word, 0, MAX_COUNTER, &value))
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

bool fen_fields_parse(FenFields *out, const char **cursor, FenDialect dialect, Error *error)
{
    const char *text = *cursor;
    FenFields fields = {.geometry = geometry_of(FILES, RANKS)};

    if (!read_placement(&fields, next_field(&text), dialect, error) ||
        !read_side(&fields, next_field(&text), error) ||
        !read_castling(&fields, next_field(&text), dialect, error) ||
        !read_en_passant(&fields, next_field(&text), dialect, error) ||
        !read_counter(&fields.halfmove_clock, &text, error) ||
        !read_counter(&fields.fullmove_number, &text, error))
        return false;

    fields.fullmove_number = int_max(fields.fullmove_number, 1);
    *out = fields;
    *cursor = text;
    return true;
}

static char *write_placement(char *out, const FenFields *fields)
{
    for (int rank = fields->geometry->ranks - 1; rank >= 0; rank--) {
        for (int file = 0; file < fields->geometry->files; file++) {
            char letter = fields->letters[square_at(file, rank)];

            if (letter)
                *out++ = letter;
            else if (file > 0 && text_is_digit(out[-1]))
                out[-1]++;
            else
                *out++ = '1';
        }
        *out++ = rank > 0 ? '/' : ' ';
    }
    return out;
}

static bool needs_file_letters(const FenFields *fields)
{
    for (Color color = WHITE; color < COLORS; color++) {
        if (fields->castling_rooks & fields->geometry->back_rank[color] &&
            !(on_back_rank(fields, color, KING) & file_bits(FILE_E)))
            return true;
    }
    return fields->castling_rooks & ~(file_bits(FILE_A) | file_bits(FILE_H));
}

static char *write_castling(char *out, const FenFields *fields)
{
    bool by_file = needs_file_letters(fields);

    if (!fields->castling_rooks)
        *out++ = '-';
    for (Color color = WHITE; color < COLORS; color++) {
        for (int file = FILE_H; file >= FILE_A; file--) {
            int letter = by_file ? 'a' + file : file == FILE_H ? 'k' : 'q';

            if (fields->castling_rooks & fields->geometry->back_rank[color] & file_bits(file))
                *out++ = (char)(color == WHITE ? toupper(letter) : letter);
        }
    }
    return out;
}

FenText fen_fields_format(const FenFields *fields)
{
    FenText fen;
    char *out = write_placement(fen.text, fields);

    *out++ = fields->side == WHITE ? 'w' : 'b';
    *out++ = ' ';
    out = write_castling(out, fields);
    snprintf(out, sizeof " b3c4", " %s%s",
             fields->en_passant == NO_SQUARE ? "-" : square_name(fields->en_passant).text,
             fields->en_passant_victim == NO_SQUARE ? ""
                                                    : square_name(fields->en_passant_victim).text);
    return fen;
}
