#include <stdlib.h>

#include "board/notation/fen.h"
#include "eval/features.h"
#include "tests/support/support.h"

static int compare(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static FeatureList sorted_features(const Position *position, Color color)
{
    FeatureList lists[COLORS];

    features_of(position, lists);
    qsort(lists[color].items, (size_t)lists[color].count, sizeof(uint16_t), compare);
    return lists[color];
}

static bool are_equal(FeatureList a, FeatureList b)
{
    return a.count == b.count && memcmp(a.items, b.items, (size_t)a.count * sizeof *a.items) == 0;
}

static void check_symmetry(const Position *position)
{
    Position flipped, mirrored;

    if (!geometry_is_standard(position->geometry))
        return;
    position_flip_colors(&flipped, position);
    position_clear(&mirrored, position->geometry);
    for (Bitboard set = occupied_squares(position); set;) {
        Square square = bitboard_pop(&set);

        position_put(&mirrored, piece_at(position, square), square ^ 7);
    }
    for (Color color = WHITE; color < COLORS; color++) {
        FeatureList list = sorted_features(position, color);

        ck_assert_msg(list.items[list.count - 1] < POSITIONAL_FEATURES &&
                          are_equal(list, sorted_features(&flipped, opponent_of(color))) &&
                          are_equal(list, sorted_features(&mirrored, color)),
                      "%s", fen_format(position).text);
    }
}

START_TEST(a_side_has_the_same_features_on_a_flipped_or_mirrored_board)
{
    visit_random_positions(12, check_symmetry);
}
END_TEST

START_TEST(a_crowded_board_has_each_piece_listed)
{
    Position position = position_from("7k/8/PPPPPPPP/PPPPPPPP/8/8/BBBBBBB1/K7 b - -");

    ck_assert_int_eq(sorted_features(&position, WHITE).count, 15 + 7 * 5 + 16 * 2);
}
END_TEST

/* Worked out from docs/formats.md. A change here would spoil every stored network. */
START_TEST(the_numbering_is_the_documented_one)
{
    static const uint16_t expected[] = {8,    172,  638,  888,  2705, 2710, 2893, 2934, 2940, 2977,
                                        3003, 3030, 3110, 3159, 3204, 3949, 3971, 4498, 5532};
    Position position = position_from("8/8/4k3/8/3N4/8/8/K7 b - -");
    FeatureList list = sorted_features(&position, WHITE);

    ck_assert_int_eq(list.count, LENGTH(expected));
    ck_assert_mem_eq(list.items, expected, sizeof expected);
}
END_TEST

TEST_MAIN(a_side_has_the_same_features_on_a_flipped_or_mirrored_board,
          a_crowded_board_has_each_piece_listed, the_numbering_is_the_documented_one)
