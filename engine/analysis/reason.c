#include "engine/analysis/reason.h"

#include <stdarg.h>
#include <stdio.h>

#include "board/base/bsd.h"
#include "board/movegen.h"
#include "search/see.h"

enum { WINNING_CHANCES = 70, BETTER_CHANCES = 58 };

/* A line with its positions, which starts with a move of the side under review. */
typedef struct PlayedLine {
    Position positions[MAX_SHOWN_PLIES + 2];
    Move moves[MAX_SHOWN_PLIES + 1];
    int plies;
} PlayedLine;

static void extend(PlayedLine *line, const Move *moves, int count)
{
    for (int i = 0; i < count; i++, line->plies++) {
        line->moves[line->plies] = moves[i];
        position_make(&line->positions[line->plies + 1], &line->positions[line->plies], moves[i]);
    }
}

PRINTF_LIKE(2, 3) static MistakeReason say(int plies, const char *format, ...)
{
    MistakeReason reason = {.plies = plies};
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(reason.text, sizeof reason.text, format, arguments);
    va_end(arguments);
    return reason;
}

static MistakeReason costing_a_piece(MistakeReason reason, bool costs_a_piece)
{
    reason.costs_a_piece = costs_a_piece;
    return reason;
}

/* ---- Material */

/* How many more of a type the mover has than the opponent, compared with the line's start. */
static int gained(const PlayedLine *line, int ply, PieceType type)
{
    const Position *start = line->positions;
    Color us = start->side;
    Color them = opponent_of(us);

    return bitboard_count(pieces_of(&start[ply], us, type)) -
           bitboard_count(pieces_of(&start[ply], them, type)) -
           bitboard_count(pieces_of(start, us, type)) +
           bitboard_count(pieces_of(start, them, type));
}

static int gained_pawns(const PlayedLine *line, int ply)
{
    int sum = 0;

    for (PieceType type = PAWN; type < KING; type++)
        sum += piece_worth_in_pawns(type) * gained(line, ply, type);
    return sum;
}

/* No exchange is under way, so the material can be counted. */
static bool is_settled(const PlayedLine *line, int ply)
{
    const Position *position = &line->positions[ply];
    MoveList captures;

    if (ply < line->plies)
        return !position->checkers && !move_is_noisy(position, line->moves[ply]);
    movegen_noisy(position, &captures);
    for (int i = 0; i < captures.count; i++) {
        if (see_at_least(position, captures.moves[i], see_value(PAWN)))
            return false;
    }
    return true;
}

/*
 * The first settled ply from which the mover stays ahead (`sign` 1) or behind (-1) by about as
 * much as at the last. 0 if the line shows no such thing.
 */
static int ply_of_change(const PlayedLine *line, int sign)
{
    int found = 0;
    int last_change = 0;

    for (int ply = line->plies; ply > 0; ply--) {
        int change = sign * gained_pawns(line, ply);

        if (!is_settled(line, ply))
            continue;
        if (change <= 0 || 2 * change <= last_change)
            break;
        last_change = found ? last_change : change;
        found = ply;
    }
    return found;
}

typedef struct MaterialText {
    char text[64];
} MaterialText;

static MaterialText list_pieces(const int counts[KING], int sign)
{
    static const char *const numbers[] = {"a", "two", "three", "four", "five", "several"};
    MaterialText list = {""};

    for (PieceType type = QUEEN; type >= PAWN; type--) {
        int count = int_min(sign * counts[type], LENGTH(numbers));
        size_t length = strlen(list.text);

        if (count > 0)
            snprintf(list.text + length, sizeof list.text - length, "%s%s %s%s",
                     length ? " and " : "",
                     type == QUEEN && count == 1 ? "the" : numbers[count - 1],
                     piece_type_name(type), count > 1 ? "s" : "");
    }
    return list;
}

/* Like "a bishop for two pawns". A knight for a bishop is an even trade, and is left out. */
static MaterialText describe_change(const PlayedLine *line, int ply, int sign)
{
    int counts[KING];

    for (PieceType type = PAWN; type < KING; type++)
        counts[type] = sign * gained(line, ply, type);
    while (counts[KNIGHT] * counts[BISHOP] < 0) {
        int step = counts[KNIGHT] > 0 ? 1 : -1;

        counts[KNIGHT] -= step;
        counts[BISHOP] += step;
    }

    MaterialText text = list_pieces(counts, 1);
    MaterialText in_return = list_pieces(counts, -1);

    if (*in_return.text) {
        strlcat(text.text, " for ", sizeof text.text);
        strlcat(text.text, in_return.text, sizeof text.text);
    }
    return text;
}

/* ---- Motifs */

/* The piece moved at `ply` attacks two worthwhile targets, and takes one with its next move. */
static bool is_fork(const PlayedLine *line, int ply, int last_ply)
{
    if (ply + 2 >= last_ply || move_kind(line->moves[ply]) == MOVE_CASTLE)
        return false;

    const Position *position = &line->positions[ply + 1];
    Square from = move_to(line->moves[ply]);
    PieceType forker = piece_type(piece_at(position, from));
    Bitboard occupied = occupied_squares(position);
    Bitboard theirs = position->by_color[position->side];
    Bitboard targets = 0;

    for (Bitboard pieces = theirs & ~position->by_type[PAWN]; pieces;) {
        Square square = bitboard_pop(&pieces);
        PieceType type = piece_type(piece_at(position, square));
        Bitboard attackers = attackers_of(position, square, occupied);

        if (bitboard_has(attackers, from) &&
            (type == KING || !(attackers & theirs) ||
             (forker != KING && piece_worth_in_pawns(type) > piece_worth_in_pawns(forker))))
            targets |= square_bit(square);
    }

    Move capture = line->moves[ply + 2];

    return bitboard_has_several(targets) && move_from(capture) == from &&
           bitboard_has(targets, move_to(capture)) &&
           move_is_capture(&line->positions[ply + 2], capture);
}

static MistakeReason explain_loss(const PlayedLine *line, int ply)
{
    PieceType taken = captured_type(&line->positions[1], line->moves[1]);
    MaterialText loss = describe_change(line, ply, -1);

    if (taken != NO_TYPE && gained(line, ply, taken) < 0 &&
        -gained_pawns(line, ply) >= piece_worth_in_pawns(taken) - (taken != PAWN) &&
        -gained_pawns(line, ply) <= piece_worth_in_pawns(taken) + 1 &&
        see_at_least(&line->positions[1], line->moves[1], see_value(PAWN)))
        return say(ply - 1, "hangs %s %s", taken == PAWN ? "a" : "the", piece_type_name(taken));
    if (is_fork(line, 1, ply))
        return say(ply - 1, "allows a fork, and loses %s", loss.text);
    return say(ply - 1, "loses %s", loss.text);
}

static MistakeReason explain_missed_gain(const PlayedLine *line, int ply)
{
    return say(0,
               is_fork(line, 0, ply) ? "misses a fork that wins %s" : "misses a chance to win %s",
               describe_change(line, ply, 1).text);
}

static MistakeReason explain_by_chances(double before, double after)
{
    if (after <= 100 - WINNING_CHANCES)
        return say(0, before <= 100 - WINNING_CHANCES ? "makes a bad position worse"
                                                      : "leaves a losing position");
    if (before >= WINNING_CHANCES && after < BETTER_CHANCES)
        return say(0, "throws away a winning position");
    if (after < 100 - BETTER_CHANCES)
        return say(0, before < 100 - BETTER_CHANCES ? "adds to the opponent's advantage"
                                                    : "gives the opponent the advantage");
    if (after >= BETTER_CHANCES)
        return say(0, "gives up part of the advantage");
    return say(0,
               before >= BETTER_CHANCES ? "lets the advantage slip" : "eases the opponent's game");
}

/* The moves in which `color` mates, if the search says so and the line shows it. */
static int shown_mate(const PlayedLine *line, const Analysis *analysis, Color color)
{
    const Position *last = &line->positions[line->plies];
    int moves = evaluation_mate_moves(analysis->evaluation, color);

    return last->side != color && position_is_checkmate(last) && analysis->length == 2 * moves - 1
               ? moves
               : 0;
}

MistakeReason reason_for(const Position *position, Move move, const Analysis *better,
                         const Analysis *refutation)
{
    Color us = position->side;
    PlayedLine played = {.positions = {*position}};
    PlayedLine best = {.positions = {*position}};

    extend(&played, &move, 1);
    extend(&played, refutation->line, refutation->length);
    extend(&best, better->line, better->length);

    int mate_allowed = shown_mate(&played, refutation, opponent_of(us));
    int mate_missed = shown_mate(&best, better, us);

    if (mate_allowed)
        return costing_a_piece(say(refutation->length, "allows mate in %d", mate_allowed), true);
    if (movegen_count(&played.positions[1]) == 0 && !played.positions[1].checkers)
        return mate_missed ? say(0, "gives stalemate, and misses mate in %d", mate_missed)
                           : say(0, "gives stalemate");
    if (mate_missed)
        return say(0, "misses mate in %d", mate_missed);

    int lost_at = ply_of_change(&played, -1);
    int won_at = ply_of_change(&best, 1);
    int loss = -gained_pawns(&played, lost_at);
    int gain = gained_pawns(&best, won_at);
    int avoidable_loss = loss + gained_pawns(&best, ply_of_change(&best, -1));
    int missed_gain = gain - gained_pawns(&played, ply_of_change(&played, 1));

    if (lost_at > 1 && avoidable_loss > 0 && avoidable_loss >= missed_gain)
        return costing_a_piece(explain_loss(&played, lost_at),
                               loss + gained(&played, lost_at, PAWN) > 0);
    if (gain > 0 && missed_gain > 0)
        return explain_missed_gain(&best, won_at);
    return explain_by_chances(evaluation_chances(better->evaluation, us),
                              evaluation_chances(refutation->evaluation, us));
}
