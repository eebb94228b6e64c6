#include "board/notation/san.h"

#include <ctype.h>
#include <string.h>

#include "board/movegen.h"

enum { ANY = -1, MAX_SAN_BYTES = 24 };

static PieceType mover_of(const Position *position, Move move)
{
    return piece_type(piece_at(position, move_from(move)));
}

/* Other pieces of the mover's type that could go to the same square. */
static Bitboard rivals_of(const Position *position, Move move)
{
    PieceType type = mover_of(position, move);
    Bitboard candidates = piece_attacks(type, move_to(move), occupied_squares(position)) &
                          pieces_of(position, position->side, type) & ~square_bit(move_from(move));
    Bitboard rivals = 0;

    while (candidates) {
        Square from = bitboard_pop(&candidates);

        if (move_is_legal(position, move_of(from, move_to(move), MOVE_NORMAL)))
            rivals |= square_bit(from);
    }
    return rivals;
}

static char *write_origin(char *out, const Position *position, Move move)
{
    Square from = move_from(move);

    if (mover_of(position, move) == PAWN) {
        if (move_is_capture(position, move))
            *out++ = square_name(from).text[0];
        return out;
    }

    Bitboard rivals = rivals_of(position, move);
    bool file_is_shared = rivals & file_bits(square_file(from));

    *out++ = piece_letter(piece_of(WHITE, mover_of(position, move)));
    if (rivals && (!file_is_shared || rivals & rank_bits(square_rank(from))))
        *out++ = square_name(from).text[0];
    if (file_is_shared)
        *out++ = square_name(from).text[1];
    return out;
}

MoveText san_format(const Position *position, Move move)
{
    MoveText san = {""};
    char *out = san.text;
    Position child;

    if (move == NO_MOVE)
        return (MoveText){"--"};

    if (move_kind(move) == MOVE_CASTLE) {
        san = move_to(move) > move_from(move) ? (MoveText){"O-O"} : (MoveText){"O-O-O"};
        out += strlen(out);
    } else {
        out = write_origin(out, position, move);
        if (move_is_capture(position, move))
            *out++ = 'x';
        *out++ = square_name(move_to(move)).text[0];
        *out++ = square_name(move_to(move)).text[1];
        if (move_is_promotion(move)) {
            *out++ = '=';
            *out++ = piece_letter(piece_of(WHITE, move_promotion(move)));
        }
    }
    position_make(&child, position, move);
    if (child.checkers)
        *out = position_is_checkmate(&child) ? '#' : '+';
    return san;
}

/* What a written move says; each part may be ANY. */
typedef struct Pattern {
    PieceType type, promotion;
    int from_file, from_rank;
    Square to;
    bool captures;
} Pattern;

/* The word with figurines as letters, and without what does not identify the move. */
typedef struct Bare {
    char text[MAX_SAN_BYTES + 1];
    int length;
    bool captures;
} Bare;

static bool strip(Bare *bare, Word word)
{
    const unsigned char *at = (const unsigned char *)word.start;
    const unsigned char *end = at + word.length;

    while (end > at && strchr("+#!?", end[-1]))
        end--;
    if (end - at > 4 && memcmp(end - 4, "e.p.", 4) == 0)
        end -= 4;
    else if (end - at > 3 && memcmp(end - 2, "ep", 2) == 0)
        end -= 2;

    for (; at < end && bare->length < MAX_SAN_BYTES; at++) {
        bool is_wide = end - at >= 3 && at[0] == 0xE2;

        if (is_wide && at[1] == 0x99 && at[2] >= 0x94 && at[2] <= 0x9F) {
            bare->text[bare->length++] = "KQRBNP"[(at[2] - 0x94) % 6];
            at += 2;
        } else if (is_wide && at[1] == 0x80 && at[2] >= 0x90 && at[2] <= 0x94) { /* A dash. */
            at += 2;
        } else if (*at == 'x' || *at == 'X' || *at == ':') {
            bare->captures = true;
        } else if (*at != '-' && *at != '=' && *at != '(' && *at != ')' && *at != '/') {
            bare->text[bare->length++] = (char)*at;
        }
    }
    return at == end && bare->length >= 2;
}

static PieceType type_named(char letter)
{
    return piece_type(piece_from_letter(letter));
}

static bool read_pattern(Pattern *pattern, const Bare *bare, bool starts_with_piece)
{
    const char *at = bare->text;
    const char *end = at + bare->length;

    *pattern = (Pattern){ANY, ANY, ANY, ANY, ANY, bare->captures};
    if (starts_with_piece)
        pattern->type = type_named(*at++);
    if (!text_is_digit(end[-1]))
        pattern->promotion = type_named(*--end);
    if (end - at < 2 || pattern->type == NO_TYPE || pattern->promotion == NO_TYPE)
        return false;

    end -= 2;
    pattern->to = square_from_name(end);
    if (at < end && *at >= 'a' && *at <= 'h')
        pattern->from_file = *at++ - 'a';
    if (at < end && *at >= '1' && *at <= '8')
        pattern->from_rank = *at++ - '1';

    /* With no letter it is a pawn's move, unless the whole origin is given. */
    if (pattern->type == ANY && (pattern->from_file == ANY || pattern->from_rank == ANY))
        pattern->type = PAWN;
    if (pattern->type == PAWN && pattern->from_file == ANY && !pattern->captures)
        pattern->from_file = square_file(pattern->to);
    return at == end && pattern->to != NO_SQUARE;
}

/* The legal moves that fit a pattern. */
typedef struct Matches {
    Move move;
    int count;
    bool lacks_promotion;
} Matches;

static MoveKind kind_of_pawn_move(const Position *position, Square from, Square to)
{
    if (to == position->en_passant)
        return MOVE_EN_PASSANT;
    return to - from == 2 * pawn_step(position->side) ? MOVE_DOUBLE_STEP : MOVE_NORMAL;
}

static void consider(Matches *matches, const Position *position, const Pattern *pattern,
                     Square from)
{
    bool is_pawn = piece_type(piece_at(position, from)) == PAWN;
    Move move = move_of(from, pattern->to,
                        is_pawn ? kind_of_pawn_move(position, from, pattern->to) : MOVE_NORMAL);

    if (pattern->promotion == PAWN || pattern->promotion == KING)
        return;
    if (pattern->promotion != ANY)
        move = move_promoting(from, pattern->to, pattern->promotion);

    if (move_is_legal(position, move)) {
        matches->move = move;
        matches->count++;
    } else if (is_pawn && pattern->promotion == ANY) {
        matches->lacks_promotion |=
            move_is_legal(position, move_promoting(from, pattern->to, QUEEN));
    }
}

static Matches match(const Position *position, const Pattern *pattern)
{
    Bitboard origins = position->by_color[position->side];
    Matches matches = {0};

    if (pattern->type != ANY)
        origins &= position->by_type[pattern->type];
    if (pattern->from_file != ANY)
        origins &= file_bits(pattern->from_file);
    if (pattern->from_rank != ANY)
        origins &= rank_bits(pattern->from_rank);
    while (origins)
        consider(&matches, position, pattern, bitboard_pop(&origins));
    return matches;
}

static Move castling_toward(const Position *position, bool kingside)
{
    Square king = king_square(position, position->side);
    Bitboard queenside = square_bit(king) - 1;
    Bitboard rook = position->castling_rooks & position->by_color[position->side] &
                    (kingside ? ~queenside : queenside);
    Move move = rook ? move_of(king, bitboard_first(rook), MOVE_CASTLE) : NO_MOVE;

    return move_is_legal(position, move) ? move : NO_MOVE;
}

/* Castling written as the king's two squares, such as e1g1, e1h1 or Ke1-g1. */
static Move castling_by_squares(const Position *position, const Bare *bare)
{
    int skipped = bare->text[0] == 'K';
    Move move = coordinates_parse(position, (Word){bare->text + skipped, bare->length - skipped});

    return move_kind(move) == MOVE_CASTLE ? move : NO_MOVE;
}

bool san_parse(Move *out, const Position *position, Word word, Error *error)
{
    Bare bare = {.length = 0};
    Matches matches = {0};
    Pattern pattern;
    bool readable = false;

    if (!strip(&bare, word))
        return error_set(error, "'%.*s' is not a move", WORD_SHOWN(word));

    if (bare.length <= 3 && (int)strspn(bare.text, "O0o") == bare.length) {
        readable = true;
        matches.move = castling_toward(position, bare.length == 2);
        matches.count = matches.move != NO_MOVE;
    }
    /* A leading 'b' is tried as a file before it is tried as a bishop. */
    for (int with_piece = isupper((unsigned char)bare.text[0]) != 0; with_piece < 2; with_piece++) {
        if (!matches.count && !matches.lacks_promotion &&
            read_pattern(&pattern, &bare, with_piece)) {
            readable = true;
            matches = match(position, &pattern);
        }
    }
    if (readable && matches.count == 0)
        matches.move = castling_by_squares(position, &bare);

    if (!readable)
        return error_set(error, "'%.*s' is not a move", WORD_SHOWN(word));
    if (matches.count > 1)
        return error_set(error, "'%.*s' is ambiguous: %d pieces can make that move",
                         WORD_SHOWN(word), matches.count);
    if (matches.lacks_promotion)
        return error_set(error, "'%.*s' does not say what the pawn becomes; add =Q, =R, =B or =N",
                         WORD_SHOWN(word));
    if (matches.move == NO_MOVE)
        return error_set(error, "'%.*s' is not a legal move for %s", WORD_SHOWN(word),
                         color_name(position->side));
    *out = matches.move;
    return true;
}
