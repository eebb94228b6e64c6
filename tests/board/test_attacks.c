#include "board/attacks.h"
#include "board/rays.h"
#include "tests/support/support.h"

START_TEST(magics_agree_with_ray_walking)
{
    Random random = {1};

    for (int i = 0; i < 100000; i++) {
        Square square = i % SQUARES;
        Bitboard occupied = random_next(&random);

        for (int thinning = i / SQUARES % 4; thinning > 0; thinning--)
            occupied &= random_next(&random);
        if (bishop_attacks(square, occupied) != ray_attacks(BISHOP, square, occupied) ||
            rook_attacks(square, occupied) != ray_attacks(ROOK, square, occupied))
            ck_abort_msg("square %d, occupancy %llx", square, (unsigned long long)occupied);
    }
}
END_TEST

static Bitboard bit(const char *name)
{
    return square_bit(square_from_name(name));
}

START_TEST(steppers_do_not_wrap_around_the_edge)
{
    ck_assert_uint_eq(knight_attacks(square_from_name("h1")), bit("g3") | bit("f2"));
    ck_assert_uint_eq(king_attacks(square_from_name("a8")), bit("a7") | bit("b7") | bit("b8"));
    ck_assert_uint_eq(pawn_attacks(BLACK, square_from_name("a5")), bit("b4"));
}
END_TEST

START_TEST(only_aligned_squares_have_a_line)
{
    Square b2 = square_from_name("b2");

    ck_assert_uint_eq(squares_between(b2, square_from_name("e5")), bit("c3") | bit("d4"));
    ck_assert_uint_eq(line_through(b2, square_from_name("b7")), file_bits(FILE_B));
    ck_assert_uint_eq(line_through(b2, square_from_name("c4")), 0);
}
END_TEST

TEST_MAIN(magics_agree_with_ray_walking, steppers_do_not_wrap_around_the_edge,
          only_aligned_squares_have_a_line)
