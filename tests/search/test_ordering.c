#include "board/movegen.h"
#include "eval/policy_file.h"
#include "search/move_picker.h"
#include "search/see.h"
#include "tests/support/support.h"

static void assert_exchange(const char *fen, const char *text, int gain)
{
    Position position = position_from(fen);
    Move move = move_in(&position, text);

    ck_assert_msg(see_at_least(&position, move, gain) && !see_at_least(&position, move, gain + 1),
                  "%s in %s", text, fen);
}

START_TEST(exchanges_count_defenders_and_pieces_behind_pieces)
{
    int pawn = see_value(PAWN), rook = see_value(ROOK), queen = see_value(QUEEN);

    assert_exchange("7k/8/8/3p4/8/8/3R4/K7 w - -", "Rxd5", pawn);
    assert_exchange("3r3k/8/8/3p4/8/8/3R4/K7 w - -", "Rxd5", pawn - rook);
    assert_exchange("3r3k/8/8/3p4/8/8/3R4/K2R4 w - -", "Rxd5", pawn);
    assert_exchange("8/8/4k3/3p4/8/8/3R4/K2R4 w - -", "Rxd5", pawn);
    assert_exchange("8/8/4k3/3p4/8/8/3R4/K7 w - -", "Rxd5", pawn - rook);
    assert_exchange("7k/8/8/3pP3/8/8/8/K7 w - d6", "exd6", pawn);
    assert_exchange("8/P6k/8/8/8/8/8/K7 w - -", "a8=Q", queen - pawn);
    assert_exchange("7r/P6k/8/8/8/8/8/K7 w - -", "a8=Q", -pawn);
}
END_TEST

static History history;

static void check_picker(const Position *position)
{
    static StackFrame frames[FRAMES_BEFORE_ROOT + 1];
    static Random random;
    StackFrame *frame = &frames[FRAMES_BEFORE_ROOT];
    Move stale = frame->move;
    MoveList given = {0};
    MovePicker picker;
    bool sound = true;

    for (int i = 0; i < FRAMES_BEFORE_ROOT; i++)
        frames[i].continuation = &history.continuation[NO_PIECE][0];
    frame->position = *position;
    frame->threats = threats_in(position);
    frame->move = random_legal_move(position, &random);
    frame->killer = random_below(&random, 2) ? stale : random_legal_move(position, &random);
    picker_init(&picker, &history, frame, random_below(&random, 2) ? stale : frame->move, false);
    if (random_below(&random, 2) && geometry_is_standard(position->geometry))
        picker.policy = policy_embedded(NULL);
    for (Move move; (move = picker_next(&picker)) != NO_MOVE;) {
        sound &= move_is_legal(position, move) && !move_list_has(&given, move);
        sound &= picker.prior == 0 || (picker.policy && !move_is_noisy(position, move));
        given.moves[given.count++] = move;
        history_update_quiet(&history, frame, move, random_below(&random, 4000) - 2000);
    }
    ck_assert(sound && given.count == movegen_count(position));
}

START_TEST(the_picker_gives_every_legal_move_once_whatever_its_hints)
{
    visit_random_positions(40, check_picker);
}
END_TEST

START_TEST(aging_fades_the_quiet_history_of_both_sides_alike)
{
    static History aged;
    int16_t *first = &aged.quiet[WHITE][0][0][0];
    int16_t *last = &aged.quiet[BLACK][1][1][SQUARES * SQUARES - 1];

    *first = HISTORY_LIMIT;
    *last = -HISTORY_LIMIT;
    history_age(&aged);
    ck_assert(*first > 0 && *first < HISTORY_LIMIT);
    ck_assert_int_eq(*last, -*first);
}
END_TEST

START_TEST(history_never_leaves_its_bounds)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        int16_t count = 0;

        for (int i = 0; i < 1000; i++)
            history_apply_bonus(&count, sign * history_bonus(MAX_PLY), HISTORY_LIMIT);
        ck_assert_int_eq(count, sign * HISTORY_LIMIT);
    }
}
END_TEST

TEST_MAIN(aging_fades_the_quiet_history_of_both_sides_alike,
          exchanges_count_defenders_and_pieces_behind_pieces,
          the_picker_gives_every_legal_move_once_whatever_its_hints,
          history_never_leaves_its_bounds)
