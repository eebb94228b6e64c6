#include "search/move_picker.h"

#include "board/movegen.h"
#include "search/see.h"

enum { RANK_UNIT = 1 << 16 };

void picker_init(MovePicker *picker, History *history, const StackFrame *frame, Move tt_move,
                 bool noisy_only)
{
    picker->history = history;
    picker->policy = NULL;
    picker->frame = frame;
    picker->stage = STAGE_TT_MOVE;
    picker->noisy_only = picker->skip_quiets = noisy_only;
    picker->tt_move = tt_move;
    picker->killer = NO_MOVE;
    picker->next = picker->end = picker->next_bad = picker->bad_count = picker->prior = 0;
}

static void add(MovePicker *restrict picker, Move move, int rank, int handle)
{
    picker->ranked[picker->end] = rank * RANK_UNIT + handle;
    picker->end += (move != picker->tt_move) & (move != picker->killer);
}

static void generate_noisy(MovePicker *restrict picker)
{
    const Position *position = &picker->frame->position;
    MoveList list;

    movegen_noisy(position, &list);
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];
        int gain = see_value(captured_type(position, move)) +
                   (move_kind(move) == MOVE_TO_QUEEN ? see_value(QUEEN) : 0);

        add(picker, move,
            VICTIM_WEIGHT * gain / 10 + *history_noisy_entry(picker->history, position, move) / 4,
            move);
    }
}

static void rank_by_policy(MovePicker *restrict picker)
{
    const MoveList *list = &picker->quiets;

    policy_rate(picker->policy, &picker->frame->position, list, picker->priors);
    for (int i = 0; i < list->count; i++) {
        int prior = picker->priors[i] - POLICY_ORDINARY_RATING;
        int history = history_of_quiet(picker->history, picker->frame, list->moves[i]);

        picker->priors[i] = (int16_t)prior;
        add(picker, list->moves[i], (history + POLICY_ORDER_WEIGHT * prior) / 8, i);
    }
}

/* Without a policy, checks and escapes from a threat come early. */
static void rank_by_threats(MovePicker *restrict picker)
{
    const StackFrame *frame = picker->frame;
    const Position *position = &frame->position;
    const Threats *threats = &frame->threats;
    Square king = king_square(position, opponent_of(position->side));
    Bitboard diagonal = bishop_attacks(king, occupied_squares(position));
    Bitboard straight = rook_attacks(king, occupied_squares(position));
    Bitboard checks[PIECE_TYPES] = {pawn_attacks(opponent_of(position->side), king),
                                    knight_attacks(king), diagonal, straight, diagonal | straight};

    for (int i = 0; i < picker->quiets.count; i++) {
        Move move = picker->quiets.moves[i];
        PieceType type = piece_type(piece_at(position, move_from(move)));
        bool safe_check = bitboard_has(checks[type] & ~threats->any, move_to(move));
        int escapes = bitboard_has(threats->to[type], move_from(move)) -
                      bitboard_has(threats->to[type], move_to(move));

        add(picker, move,
            history_of_quiet(picker->history, frame, move) / 4 + safe_check * SAFE_CHECK_BONUS +
                escapes * ESCAPE_BONUS,
            i);
    }
}

static void generate_quiet(MovePicker *picker)
{
    movegen_quiet(&picker->frame->position, picker->frame->threats.any, &picker->quiets);
    if (picker->policy)
        rank_by_policy(picker);
    else
        rank_by_threats(picker);
}

/* Most nodes use only a few moves, so one selection at a time beats sorting them all. */
static uint16_t take_best(MovePicker *picker)
{
    int32_t *ranked = picker->ranked;
    int32_t best = ranked[picker->next];

    for (int i = ++picker->next; i < picker->end; i++) {
        int32_t other = ranked[i];

        ranked[i] = int_min(other, best);
        best = int_max(other, best);
    }
    return (uint16_t)best;
}

static Move next_good_noisy(MovePicker *picker)
{
    const Position *position = &picker->frame->position;

    while (picker->next < picker->end) {
        Move move = take_best(picker);

        if (picker->noisy_only ||
            see_at_least(position, move,
                         -*history_noisy_entry(picker->history, position, move) /
                             HISTORY_PER_EXCHANGE_RISKED))
            return move;
        picker->ranked[picker->bad_count++] = move;
    }
    return NO_MOVE;
}

static Move next_quiet(MovePicker *picker)
{
    int index = take_best(picker);

    picker->prior = picker->policy ? picker->priors[index] : 0;
    return picker->quiets.moves[index];
}

static bool tt_move_is_usable(const MovePicker *picker)
{
    const Position *position = &picker->frame->position;

    return picker->tt_move != NO_MOVE && move_is_legal(position, picker->tt_move) &&
           (!picker->noisy_only || move_is_noisy(position, picker->tt_move));
}

static bool killer_is_usable(const MovePicker *picker)
{
    const Position *position = &picker->frame->position;
    Move killer = picker->frame->killer;

    return !picker->skip_quiets && killer != NO_MOVE && killer != picker->tt_move &&
           !move_is_noisy(position, killer) && move_is_legal(position, killer);
}

Move picker_next(MovePicker *picker)
{
    if (picker->stage == STAGE_TT_MOVE) {
        picker->stage++;
        if (tt_move_is_usable(picker))
            return picker->tt_move;
    }
    if (picker->stage == STAGE_GENERATE_NOISY) {
        picker->stage++;
        generate_noisy(picker);
    }
    if (picker->stage == STAGE_GOOD_NOISY) {
        Move move = next_good_noisy(picker);

        if (move != NO_MOVE)
            return move;
        picker->stage++;
    }
    if (picker->stage == STAGE_KILLER) {
        picker->stage++;
        if (killer_is_usable(picker))
            return picker->killer = picker->frame->killer;
    }
    if (picker->stage == STAGE_GENERATE_QUIET) {
        picker->stage++;
        if (!picker->skip_quiets)
            generate_quiet(picker);
    }
    if (picker->stage == STAGE_QUIET) {
        if (!picker->skip_quiets && picker->next < picker->end)
            return next_quiet(picker);
        picker->prior = 0;
        picker->stage++;
    }
    return picker->next_bad < picker->bad_count ? (Move)picker->ranked[picker->next_bad++]
                                                : NO_MOVE;
}
