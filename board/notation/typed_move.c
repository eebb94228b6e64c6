#include "board/notation/typed_move.h"

#include <ctype.h>
#include <string.h>

#include "board/movegen.h"
#include "board/notation/illegal.h"
#include "board/notation/opcode.h"
#include "board/notation/san.h"

enum { MAX_TYPED_BYTES = 40 };

typedef struct Typed {
    char text[MAX_TYPED_BYTES + 1];
} Typed;

/* The last square that the text names, or NULL. */
static const char *find_target(const char *text)
{
    const char *found = NULL;

    for (; *text; text++)
        found = square_from_name(text) != NO_SQUARE ? text : found;
    return found;
}

/* Without spaces, and in lower case if it names no square otherwise. Empty if it is too long. */
static Typed tidy(const char *text)
{
    Typed typed = {""};

    for (int length = 0; *text; text++) {
        if (text_is_space(*text))
            continue;
        if (length == MAX_TYPED_BYTES)
            return (Typed){""};
        typed.text[length++] = *text;
    }

    Typed lower = typed;

    for (char *at = lower.text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return !find_target(typed.text) && find_target(lower.text) ? lower : typed;
}

/* 2 for O-O, 3 for O-O-O, and 0 for anything else. */
static int castling_circles(const char *text)
{
    int circles = 0;

    for (; *text; text++) {
        if (!strchr("Oo0-+#!?", *text))
            return 0;
        circles += isalnum((unsigned char)*text) != 0;
    }
    return circles == 2 || circles == 3 ? circles : 0;
}

bool typed_move_looks_like_one(const char *text)
{
    Typed typed = tidy(text);

    return find_target(typed.text) || castling_circles(typed.text) ||
           word_is_opcode(word_of(typed.text));
}

/* What the writer seems to have meant. */
typedef struct Intent {
    PieceType type; /* NO_TYPE if only the origin is given. */
    Bitboard origins;
    Square to;
    bool captures;
} Intent;

static bool read_intent(Intent *intent, const char *text)
{
    const char *target = find_target(text);

    if (!target)
        return false;

    bool has_letter = text < target && *text != 'b' && strchr("PNBRQKpnrqk", *text);

    *intent = (Intent){has_letter ? piece_type(piece_from_letter(*text)) : NO_TYPE, ALL_SQUARES,
                       square_from_name(target), false};
    for (const char *at = text + has_letter; at < target; at++) {
        if (*at >= 'a' && *at <= 'h')
            intent->origins &= file_bits(*at - 'a');
        else if (*at >= '1' && *at <= '8')
            intent->origins &= rank_bits(*at - '1');
        else if (strchr("xX:", *at))
            intent->captures = true;
        else if (*at != '-')
            return false;
    }
    if (!has_letter && bitboard_has_several(intent->origins))
        intent->type = PAWN;
    if (intent->type == PAWN && intent->origins == ALL_SQUARES && !intent->captures)
        intent->origins = file_bits(square_file(intent->to));
    return intent->origins != 0;
}

static Bitboard suspects_of(const Position *position, const Intent *intent)
{
    return intent->type == NO_TYPE
               ? intent->origins
               : intent->origins & pieces_of(position, position->side, intent->type);
}

/* Of several pieces that were perhaps meant, the nearest that moves in the right way. */
static Square likeliest_origin(const Position *position, Bitboard suspects, Square to)
{
    Square likeliest = NO_SQUARE;

    while (suspects) {
        Square from = bitboard_pop(&suspects);

        if (bitboard_has(empty_board_targets(position, from), to) &&
            (likeliest == NO_SQUARE || square_distance(from, to) < square_distance(likeliest, to)))
            likeliest = from;
    }
    return likeliest;
}

static bool explain_illegal(const Position *position, const Intent *intent, Error *error)
{
    Bitboard suspects = suspects_of(position, intent);

    if (bitboard_count(suspects) == 1)
        return illegal_explain(position, bitboard_first(suspects), intent->to, error);

    Square from = likeliest_origin(position, suspects, intent->to);

    if (from != NO_SQUARE)
        return illegal_explain(position, from, intent->to, error);
    if (!pieces_of(position, position->side, intent->type))
        return error_set(error, "%s has no %s", color_name(position->side),
                         piece_type_name(intent->type));
    return error_set(error, "%s has no %s%s that can reach %s", color_name(position->side),
                     intent->type == PAWN || intent->origins == ALL_SQUARES ? "" : "such ",
                     piece_type_name(intent->type), square_name(intent->to).text);
}

/* Replaces san_parse()'s error wherever there is more to say. */
static bool explain(const Position *position, const Intent *intent, const char *text, Error *error)
{
    Bitboard suspects = suspects_of(position, intent);
    Move first = NO_MOVE;
    MoveList list;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];

        if (move_to(move) != intent->to || !bitboard_has(suspects, move_from(move)))
            continue;
        if (first && move_from(first) != move_from(move))
            return error_set(error, "'%s' is ambiguous: it could be %s or %s", text,
                             san_format(position, first).text, san_format(position, move).text);
        first = first ? first : move;
    }
    if (first && move_is_promotion(first))
        return error_set(error, "'%s' must say what the pawn becomes: =Q, =R, =B or =N", text);
    if (first)
        return error_set(error, "'%s' is not a move; did you mean %s?", text,
                         san_format(position, first).text);
    explain_illegal(position, intent, error);
    return error_prefix(error, "'%s' is illegal", text);
}

bool typed_move_parse(Move *out, const Position *position, const char *text, Error *error)
{
    Typed typed = tidy(text);
    Word word = word_of(typed.text);
    Move move = NO_MOVE;
    Intent intent;

    if (word.length == 0)
        return error_set(error, "'%.40s' is not a move", text);
    if (word_is_opcode(word))
        return opcode_parse(out, position, word, error);

    bool understood = read_intent(&intent, typed.text);

    /* When b2b4 is illegal, it is not to be taken for a bishop's move from the second rank. */
    if (san_parse(&move, position, word, error) &&
        (!understood || intent.type != NO_TYPE || bitboard_has(intent.origins, move_from(move)))) {
        *out = move;
        return true;
    }
    if (castling_circles(typed.text)) {
        illegal_explain_castling(position, castling_circles(typed.text) == 2, error);
        return error_prefix(error, "'%s' is illegal", typed.text);
    }
    return understood && explain(position, &intent, typed.text, error);
}
