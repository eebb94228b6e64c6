/* What the search sees without making a move: threats and repetitions. */
#include "board/movegen.h"
#include "search/repetition.h"
#include "tests/support/support.h"

static void check_threats(const Position *position)
{
    static const int rank_of[PIECE_TYPES] = {0, 1, 1, 2, 3, 4};
    Color us = position->side;
    Bitboard occupied = occupied_squares(position) ^ pieces_of(position, us, KING);
    Threats plain = {0};

    for (Bitboard theirs = position->by_color[opponent_of(us)]; theirs;) {
        Square from = bitboard_pop(&theirs);
        PieceType type = piece_type(piece_at(position, from));
        Bitboard attacks = type == PAWN ? pawn_attacks(opponent_of(us), from)
                                        : piece_attacks(type, from, occupied);

        plain.any |= attacks;
        for (PieceType victim = PAWN; victim < KING; victim++) {
            if (rank_of[victim] > rank_of[type]) {
                plain.to[victim] |= attacks;
                plain.victims |= attacks & pieces_of(position, us, victim);
            }
        }
    }

    Threats threats = threats_in(position);

    ck_assert_uint_eq(threats.any, plain.any);
    ck_assert_uint_eq(threats.victims, plain.victims);
    for (PieceType type = PAWN; type <= KING; type++)
        ck_assert_uint_eq(threats.to[type], plain.to[type]);
}

START_TEST(threats_are_the_attacks_of_cheaper_pieces)
{
    visit_random_positions(20, check_threats);
}
END_TEST

/* The last position of `moves`, as if the search had begun `root` plies into them. */
static bool can_repeat(const char *fen, const char *moves, int root)
{
    static StackFrame frames[16];
    Game *game = game_from(fen, moves);
    int plies = game_plies(game);

    for (int ply = 0; ply <= plies; ply++)
        frames[ply] = (StackFrame){
            .position = *game_position_at(game, ply), .ply = ply - root, .plies_since_null = ply};
    game_destroy(game);
    return has_upcoming_repetition(&frames[plies]);
}

START_TEST(a_repetition_is_seen_one_move_early)
{
    ck_assert(can_repeat(START_FEN, "e4 Nf6 Nf3 Ng8", 0));
    ck_assert(can_repeat("6k1/8/8/8/8/8/8/R5K1 w - - 0 1", "Kh1 Kh8 Rb1 Kh7 Rb3 Kg7 Ra3 Kg8", 0));
}
END_TEST

START_TEST(no_repetition_is_seen_at_the_root_or_through_a_piece)
{
    ck_assert(!can_repeat(START_FEN, "e4 Nf6 Nf3 Ng8", 1));
    ck_assert(!can_repeat(START_FEN, "e4 Nf6 Nf3 Nc6", 0));
    ck_assert(!can_repeat("6k1/8/8/8/8/8/P7/R5K1 w - - 0 1", "Kh1 Kh8 Rb1 Kh7 Rb3 Kg7 Ra3 Kg8", 0));
}
END_TEST

TEST_MAIN(threats_are_the_attacks_of_cheaper_pieces, a_repetition_is_seen_one_move_early,
          no_repetition_is_seen_at_the_root_or_through_a_piece)
