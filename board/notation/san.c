#include "board/notation/san.h"

#include <stdlib.h>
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

MoveText san_format_and_make(Position *child, const Position *position, Move move)
{
    MoveText san = {""};
    char *out = san.text;

    if (move == NO_MOVE) {
        position_make_null(child, position);
        return (MoveText){"--"};
    }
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
    position_make(child, position, move);
    if (child->checkers)
        *out = position_is_checkmate(child) ? '#' : '+';
    return san;
}

MoveText san_format(const Position *position, Move move)
{
    Position child;

    return move == NO_MOVE ? (MoveText){"--"} : san_format_and_make(&child, position, move);
}

/* What a written move says; each part may be ANY. */
typedef struct SanPattern {
    PieceType type, promotion;
    int from_file, from_rank;
    Square to;
    bool captures;
} SanPattern;

/* The word with figurines as letters, and without what does not identify the move. */
typedef struct StrippedSan {
    char text[MAX_SAN_BYTES + 1];
    int length;
    bool captures;
} StrippedSan;

/* The ASCII character that a wider one stands for: 0 for nothing, and '?' if it is unknown. */
static char narrowed(uint32_t code)
{
    enum { WHITE_KING = 0x2654, BLACK_PAWN = 0x265F, HYPHEN = 0x2010, BAR = 0x2015 };
    /* Minus, two variation selectors, times, and the Greek and Cyrillic twins of Latin letters. */
    static const uint16_t others[][2] = {{0x2212, 0},  {0xFE0E, 0},  {0xFE0F, 0},  {0xD7, 'x'},
                                         {0x39F, 'O'}, {0x41E, 'O'}, {0x430, 'a'}, {0x441, 'c'},
                                         {0x435, 'e'}, {0x445, 'x'}};

    if (code >= WHITE_KING && code <= BLACK_PAWN)
        return "KQRBNP"[(code - WHITE_KING) % PIECE_TYPES];
    for (int i = 0; i < LENGTH(others); i++) {
        if (code == others[i][0])
            return (char)others[i][1];
    }
    return code >= HYPHEN && code <= BAR ? '\0' : '?';
}

static char take_character(const char **cursor, const char *end)
{
    uint32_t code = (unsigned char)*(*cursor)++;
    int more = code >= 0xE0 ? 2 : 1;

    if (code < 0x80)
        return (char)code;
    if (code < 0xC0 || code >= 0xF0 || end - *cursor < more)
        return '?';
    for (code &= 0x3FU >> more; more > 0; more--)
        code = code << 6 | ((unsigned char)*(*cursor)++ & 0x3F);
    return narrowed(code);
}

static bool strip(StrippedSan *stripped, Word word)
{
    const char *at = word.start;
    const char *end = at + word.length;

    while (end > at && (end[-1] == '+' || end[-1] == '#' || end[-1] == '!' || end[-1] == '?'))
        end--;
    if (end - at > 4 && memcmp(end - 4, "e.p.", 4) == 0)
        end -= 4;
    else if (end - at > 3 && memcmp(end - 2, "ep", 2) == 0)
        end -= 2;

    while (at < end && stripped->length < MAX_SAN_BYTES) {
        char c = take_character(&at, end);

        if (c == 'x' || c == 'X' || c == ':')
            stripped->captures = true;
        else if (c && c != '-' && c != '=' && c != '(' && c != ')' && c != '/')
            stripped->text[stripped->length++] = c;
    }
    return at == end && stripped->length >= 2;
}

static PieceType type_named(char letter)
{
    static const uint8_t type_plus_one[128] = {
        ['p'] = PAWN + 1, ['n'] = KNIGHT + 1, ['b'] = BISHOP + 1,
        ['r'] = ROOK + 1, ['q'] = QUEEN + 1,  ['k'] = KING + 1};
    int found = type_plus_one[(letter | ('a' ^ 'A')) & 127];

    return found ? found - 1 : NO_TYPE;
}

static bool read_pattern(SanPattern *pattern, const StrippedSan *stripped, bool starts_with_piece)
{
    const char *at = stripped->text;
    const char *end = at + stripped->length;

    *pattern = (SanPattern){ANY, ANY, ANY, ANY, ANY, stripped->captures};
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
    if (pattern->type == PAWN && pattern->from_rank == ANY &&
        pattern->from_file == square_file(pattern->to))
        return false; /* bb5 is a bishop's move. */
    if (pattern->type == PAWN && pattern->from_file == ANY && !pattern->captures)
        pattern->from_file = square_file(pattern->to);
    return at == end && pattern->to != NO_SQUARE;
}

/* The legal moves that fit a pattern. */
typedef struct SanMatches {
    Move move;
    int count;
    bool lacks_promotion;
} SanMatches;

static MoveKind kind_of_pawn_move(const Position *position, Square from, Square to)
{
    if (to == position->en_passant)
        return MOVE_EN_PASSANT;
    return to - from == 2 * pawn_step(position->side) ? MOVE_DOUBLE_STEP : MOVE_NORMAL;
}

static void consider(SanMatches *matches, const Position *position, const SanPattern *pattern,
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
    } else if (is_pawn && pattern->promotion == ANY &&
               bitboard_has(position->geometry->end_ranks, pattern->to)) {
        matches->lacks_promotion |=
            move_is_legal(position, move_promoting(from, pattern->to, QUEEN));
    }
}

static SanMatches match(const Position *position, const SanPattern *pattern)
{
    Bitboard origins = position->by_color[position->side];
    SanMatches matches = {0};

    if (pattern->type != ANY)
        origins &= position->by_type[pattern->type];
    if (pattern->type > PAWN)
        origins &= piece_attacks(pattern->type, pattern->to, occupied_squares(position));
    if (pattern->type == PAWN && pattern->captures)
        origins &= pawn_attacks(opponent_of(position->side), pattern->to);
    if (pattern->from_file != ANY)
        origins &= file_bits(pattern->from_file);
    if (pattern->from_rank != ANY)
        origins &= rank_bits(pattern->from_rank);
    while (origins)
        consider(&matches, position, pattern, bitboard_pop(&origins));
    return matches;
}

static bool names_two_files(const StrippedSan *stripped)
{
    return stripped->length == 2 && stripped->text[0] >= 'a' && stripped->text[0] <= 'h' &&
           stripped->text[1] >= 'a' && stripped->text[1] <= 'h' &&
           abs(stripped->text[0] - stripped->text[1]) == 1;
}

/* Older books write a pawn's capture as "ed" or "exd". */
static SanMatches match_by_files(const Position *position, const StrippedSan *stripped)
{
    Bitboard pawns = pieces_of(position, position->side, PAWN) & file_bits(stripped->text[0] - 'a');
    SanMatches matches = {0};

    while (pawns) {
        Square from = bitboard_pop(&pawns);
        Square to = from + pawn_step(position->side) + stripped->text[1] - stripped->text[0];

        consider(&matches, position, &(SanPattern){.promotion = ANY, .to = to}, from);
    }
    return matches;
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool spells_castling(const StrippedSan *stripped)
{
    for (int i = 0; i < stripped->length; i++) {
        if (stripped->text[i] != 'O' && stripped->text[i] != '0' && stripped->text[i] != 'o')
            return false;
    }
    return stripped->length <= 3;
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
static Move castling_by_squares(const Position *position, const StrippedSan *stripped)
{
    int skipped = stripped->text[0] == 'K';
    Move move =
        coordinates_parse(position, (Word){stripped->text + skipped, stripped->length - skipped});

    return move_kind(move) == MOVE_CASTLE ? move : NO_MOVE;
}

/* e4 and Nf3: most moves of most files. NO_MOVE leaves the word to the general rules. */
static Move plain_move(const Position *position, Word word)
{
    PieceType type = is_capital(word.start[0]) ? type_named(word.start[0]) : PAWN;
    Square to = square_from_name(word.start + word.length - 2);
    int longest = type == PAWN ? 2 : 4;

    if (to == NO_SQUARE || type == NO_TYPE || word.length > longest || word.length < longest - 1 ||
        (word.length == 4 && word.start[1] != 'x'))
        return NO_MOVE;

    Bitboard origins = pieces_of(position, position->side, type) &
                       (type == PAWN ? file_bits(square_file(to))
                                     : piece_attacks(type, to, occupied_squares(position)));

    if (!origins || bitboard_has_several(origins))
        return NO_MOVE;

    Square from = bitboard_first(origins);
    Move move =
        move_of(from, to, type == PAWN ? kind_of_pawn_move(position, from, to) : MOVE_NORMAL);

    return move_is_legal(position, move) ? move : NO_MOVE;
}

static bool parse_any(Move *out, const Position *position, Word word, Error *error)
{
    StrippedSan stripped = {.length = 0};
    SanMatches matches = {0};
    SanPattern pattern = {0};
    bool readable = false;

    if (!strip(&stripped, word))
        return error_set(error, "'%.*s' is not a move", WORD_SHOWN(word));

    if (spells_castling(&stripped)) {
        readable = true;
        matches.move = castling_toward(position, stripped.length == 2);
        matches.count = matches.move != NO_MOVE;
    }
    if (names_two_files(&stripped)) {
        readable = true;
        matches = match_by_files(position, &stripped);
    }
    if (!is_capital(stripped.text[0]) && read_pattern(&pattern, &stripped, false)) {
        readable = true;
        matches = match(position, &pattern);
    }
    /* A leading 'b' is a bishop only if it makes no sense as a file, and never in b1c3. */
    if (!matches.count && !matches.lacks_promotion && !(readable && pattern.type == ANY) &&
        read_pattern(&pattern, &stripped, true)) {
        readable = true;
        matches = match(position, &pattern);
    }
    if (readable && matches.count == 0)
        matches.move = castling_by_squares(position, &stripped);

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

bool san_parse(Move *out, const Position *position, Word word, Error *error)
{
    Move move = word.length >= 2 ? plain_move(position, word) : NO_MOVE;

    if (move == NO_MOVE)
        return parse_any(out, position, word, error);
    *out = move;
    return true;
}
