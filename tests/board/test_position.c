#include "board/movegen.h"
#include "board/notation/fen.h"
#include "tests/support/support.h"

static void check_against_a_fresh_copy(const Position *position)
{
    Position fresh = position_from(fen_format(position).text);

    ck_assert_msg(fresh.key == position->key && fresh.pawn_key == position->pawn_key &&
                      fresh.non_pawn_key[WHITE] == position->non_pawn_key[WHITE] &&
                      fresh.non_pawn_key[BLACK] == position->non_pawn_key[BLACK] &&
                      fresh.checkers == position->checkers && fresh.pinned == position->pinned &&
                      fresh.castling_rooks == position->castling_rooks &&
                      memcmp(fresh.by_type, position->by_type, sizeof fresh.by_type) == 0,
                  "%s", fen_format(position).text);
}

static void check_with_a_pass(const Position *position)
{
    Position passed;

    check_against_a_fresh_copy(position);
    if (!position->checkers) {
        position_make_null(&passed, position);
        check_against_a_fresh_copy(&passed);
    }
}

START_TEST(incremental_state_equals_recomputed_state)
{
    visit_random_positions(60, check_with_a_pass);
}
END_TEST

static void check_flipped(const Position *position)
{
    Position flipped, back;

    position_flip_colors(&flipped, position);
    position_flip_colors(&back, &flipped);
    ck_assert(movegen_count(&flipped) == movegen_count(position) && back.key == position->key);
}

START_TEST(flipping_colours_keeps_the_moves)
{
    visit_random_positions(20, check_flipped);
}
END_TEST

START_TEST(chess960_starts_follow_the_usual_numbering)
{
    Position position;

    position_start(&position);
    ck_assert_str_eq(fen_format(&position).text, START_FEN);
    position_start_chess960(&position, 0);
    assert_contains(fen_format(&position).text, "/BBQNNRKR w HFhf");
    position_start_chess960(&position, 959);
    assert_contains(fen_format(&position).text, "/RKRNNQBB w CAca");
}
END_TEST

static bool is_dead(const char *fen)
{
    Position position = position_from(fen);

    return position_lacks_mating_material(&position);
}

START_TEST(dead_material_is_only_what_can_never_mate)
{
    ck_assert(is_dead("k7/8/8/8/8/8/8/K7 w - -"));
    ck_assert(is_dead("k7/8/8/8/8/8/8/KN6 w - -"));
    ck_assert(is_dead("kb6/8/8/8/8/8/8/K1B1B3 w - -"));
    ck_assert(!is_dead("kb6/8/8/8/8/8/8/KB6 w - -"));
    ck_assert(!is_dead("kn6/8/8/8/8/8/8/KN6 w - -"));
    ck_assert(!is_dead("k7/8/8/8/8/8/P7/K7 w - -"));
}
END_TEST

TEST_MAIN(incremental_state_equals_recomputed_state, flipping_colours_keeps_the_moves,
          chess960_starts_follow_the_usual_numbering, dead_material_is_only_what_can_never_mate)
