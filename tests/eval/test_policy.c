#include <stdlib.h>

#include "board/base/bytes.h"
#include "board/movegen.h"
#include "board/notation/fen.h"
#include "eval/policy_file.h"
#include "search/threats.h"
#include "tests/support/support.h"

static MoveList quiet_moves_in(const Position *position)
{
    MoveList list;

    movegen_quiet(position, threats_in(position).any, &list);
    return list;
}

static MoveFeatures features_for(const PolicyView *view, Move move)
{
    return policy_features_of(view, piece_type(piece_at(view->position, move_from(move))), move);
}

static int control_of(const Position *position, Square square)
{
    const Bitboard *all = position->by_type;
    Bitboard attackers = attackers_of(position, square, occupied_squares(position));
    Bitboard ours = attackers & position->by_color[position->side], theirs = attackers & ~ours;
    const Bitboard bits[] = {ours,
                             theirs,
                             ours & (ours - 1),
                             theirs & (theirs - 1),
                             theirs & all[PAWN],
                             theirs & (all[KNIGHT] | all[BISHOP]),
                             theirs & all[ROOK],
                             ours & all[PAWN]};
    int control = 0;

    for (int i = 0; i < LENGTH(bits); i++)
        control |= (bits[i] != 0) << i;
    return control;
}

static void check_features(const Position *position)
{
    static const int groups[] = {PATTERN_ENTERS,       PATTERN_LEAVES,  PATTERN_ATTACKS,
                                 PATTERN_ALSO_ATTACKS, PATTERN_DEFENDS, PATTERN_ABANDONS,
                                 POLICY_PATTERNS};
    MoveList list = quiet_moves_in(position);
    PolicyView view;
    bool sound = true;

    if (!geometry_is_standard(position->geometry))
        return;
    policy_look_at(&view, position);
    for (Square square = 0; square < SQUARES; square++)
        sound &= view.control[square] == control_of(position, square);
    for (int i = 0; i < list.count; i++) {
        MoveFeatures features = features_for(&view, list.moves[i]);

        for (int j = 0; j < PATTERNS_PER_MOVE; j++)
            sound &= features.patterns[j] >= groups[j] && features.patterns[j] < groups[j + 1];
    }
    ck_assert_msg(sound, "%s", fen_format(position).text);
}

START_TEST(control_counts_the_attackers_and_each_pattern_stays_in_its_group)
{
    visit_random_positions(12, check_features);
}
END_TEST

/* Worked out from docs/formats.md. A change here would spoil every stored policy. */
START_TEST(the_numbering_is_the_documented_one)
{
    /* Mirrored and turned over, the knight goes from g5 to f7, and leaves its pawn to the rook. */
    Position position = position_from("7k/8/8/3p4/1n6/8/8/R2RK3 b - -");
    const int patterns[] = {256 + 1,
                            1536 + 3 * 256,
                            4608 + (0 * 12 + 3) * 97 + 3 * 16 + 2,
                            9264 + 3 * 97 + 5 * 16 + 2,
                            10428 + 3 * 97 + 96,
                            11592 + 3 * 97 + 3};
    PolicyView view;

    policy_look_at(&view, &position);

    MoveFeatures fork = features_for(&view, move_in(&position, "Nc2+"));

    ck_assert_int_eq(view.input_count, 6);
    ck_assert_int_eq(view.inputs[4], (0 * 64 + 28) * 4 + 3);
    ck_assert_int_eq(fork.origin, 64 + 38);
    ck_assert_int_eq(fork.target, 3 * 64 + 53);
    for (int i = 0; i < PATTERNS_PER_MOVE; i++)
        ck_assert_int_eq(fork.patterns[i], patterns[i]);
}
END_TEST

static void assert_first_choice(const char *fen, const char *text)
{
    Position position = position_from(fen);
    MoveList list = quiet_moves_in(&position);
    int16_t ratings[MAX_MOVES];
    int first = 0;

    policy_rate(policy_embedded(NULL), &position, &list, ratings);
    for (int i = 1; i < list.count; i++)
        first = ratings[i] > ratings[first] ? i : first;
    ck_assert_msg(list.moves[first] == move_in(&position, text), "%s in %s", text, fen);
}

START_TEST(the_embedded_policy_sees_forks)
{
    assert_first_choice("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -", "Nc7+");
    assert_first_choice("6k1/pp3ppp/3pp3/8/2N1B3/8/PP3PPP/6K1 b - -", "d5");
}
END_TEST

static void assert_refused(const uint8_t *bytes, size_t size, const char *cause)
{
    static Policy policy;
    Error error;

    ck_assert(!policy_parse(&policy, bytes, size, &error));
    assert_contains(error.message, cause);
}

START_TEST(a_policy_is_read_as_it_was_saved_or_else_refused)
{
    static Policy policy;
    Path path = scratch_path("saved.policy");
    size_t size = 0, header = sizeof POLICY_FORMAT_NAME + 2;

    ck_assert(policy_save(policy_embedded(NULL), path.text, NULL));

    uint8_t *bytes = file_read_all(path.text, 1 << 20, &size, NULL);
    uint8_t *checksum = bytes + size - 4;

    ck_assert(policy_parse(&policy, bytes, size, NULL));
    ck_assert_mem_eq(policy.weights, policy_embedded(NULL)->weights, sizeof policy.weights);
    assert_refused(bytes, 0, "not a Torres policy");
    assert_refused(bytes + 1, size - 1, "not a Torres policy");
    assert_refused(bytes, size - 1, "cut short");
    bytes[header + 1] = 0x7F;
    assert_refused(bytes, size, "checksum");
    bytes_put(&checksum, bytes_crc32(bytes, size - 4), 4);
    assert_refused(bytes, size, "out of range");
    bytes[header - 2] = 2;
    assert_refused(bytes, size, "version 2");
    free(bytes);
}
END_TEST

TEST_MAIN(control_counts_the_attackers_and_each_pattern_stays_in_its_group,
          the_numbering_is_the_documented_one, the_embedded_policy_sees_forks,
          a_policy_is_read_as_it_was_saved_or_else_refused)
