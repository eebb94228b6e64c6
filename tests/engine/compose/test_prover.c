#include "engine/compose/lines.h"
#include "engine/compose/mate_in_one.h"
#include "engine/compose/problem.h"
#include "engine/compose/solution.h"
#include "tests/support/fairy.h"

static int mates_seen[MAX_MATE_MOVES];

/* One small table is never cleared, so that its proofs are reused and overwritten. */
static ProofTable *shared_table(void)
{
    static ProofTable *table;

    return table ? table : (table = proof_table_create(1, NULL));
}

/* The definition of a forced mate, with nothing clever in it. */
static bool plainly_mates(const FairyPosition *position, Move move, int length)
{
    FairyPosition attacked;
    FairyMoves defences;

    fairy_make(&attacked, position, move);
    if (length == 1 || !fairy_has_move(&attacked))
        return fairy_is_checkmate(&attacked);
    fairy_list_moves(&attacked, &defences);
    for (int i = 0; i < defences.count; i++) {
        FairyPosition defended;
        FairyMoves attacks;
        bool mates = false;

        fairy_make(&defended, &attacked, defences.moves[i]);
        fairy_list_moves(&defended, &attacks);
        for (int j = 0; j < attacks.count && !mates; j++)
            mates = plainly_mates(&defended, attacks.moves[j], length - 1);
        if (!mates)
            return false;
    }
    return true;
}

static void check_mate_in_one(const FairyPosition *position)
{
    Move found = mate_in_one(position);
    bool exists = false;
    FairyMoves moves;

    fairy_list_moves(position, &moves);
    for (int i = 0; i < moves.count; i++)
        exists |= plainly_mates(position, moves.moves[i], 1);
    REQUIRE(exists == (found != NO_MOVE), position);
    REQUIRE(!exists || (fairy_move_is_legal(position, found) && plainly_mates(position, found, 1)),
            position);
    mates_seen[1] += exists;
}

static void check_mates_in_one_after(const FairyPosition *position)
{
    FairyMoves moves;

    fairy_list_moves(position, &moves);
    for (int i = 0; i < moves.count; i++) {
        FairyPosition child;

        fairy_make(&child, position, moves.moves[i]);
        check_mate_in_one(&child);
    }
}

START_TEST(the_net_misses_no_mate_in_one)
{
    SKIP_UNDER_TSAN();

    mates_seen[1] = 0;
    visit_fairy_positions(CASES(250), check_mates_in_one_after);
    ck_assert_int_gt(mates_seen[1], CASES(5000));
}
END_TEST

START_TEST(rare_moves_give_mate)
{
    static const char *const cases[][2] = {
        {"8/8/8/8/2ppp3/2pkp3/8/R3K1N1 w Q -", "O-O-O"},
        {"6nb/5Ppk/6pp/8/8/8/8/K7 w - -", "f8=N"},
        {"6nb/4X1pk/6pp/8/8/8/8/K7 w - -", "Xf8=N"},
        {"8/5K2/7p/R2Pp2k/6pp/8/8/8 w - e6", "dxe6"},
        {"8/8/6pp/6pk/7n/7P/6P1/K7 w - -", "g4"},
        {"8/8/6pp/6xk/8/7K/5X2/8 w - -", "Xh4"},
    };

    for (int i = 0; i < LENGTH(cases); i++) {
        FairyPosition position = fairy_from(cases[i][0]);

        REQUIRE(mate_in_one(&position) == fairy_move_in(&position, cases[i][1]), &position);
    }
}
END_TEST

static void check_keys(const FairyPosition *position)
{
    int limit = position->geometry->files == 4 ? 4 : 3;
    MateSolver solver = {.table = shared_table(), .threads = 2};
    Solution solution;
    FairyMoves moves;

    if (position->key % (position->geometry->files == 4 ? 3 : 16) != 0)
        return;
    solution_find(&solution, &solver, position, limit);
    fairy_list_moves(position, &moves);
    for (int i = 0; i < moves.count; i++) {
        int length = 1;

        while (length <= limit && !plainly_mates(position, moves.moves[i], length))
            length++;
        REQUIRE(solution_length_of(&solution, moves.moves[i]) ==
                    (length > limit ? NO_MATE : length),
                position);
        mates_seen[length]++;
    }
}

START_TEST(the_keys_are_those_of_plain_minimax)
{
    memset(mates_seen, 0, sizeof mates_seen);
    visit_fairy_positions(CASES(40), check_keys);
    for (int length = 1; length <= 4; length++)
        ck_assert_int_gt(mates_seen[length], CASES(5));
}
END_TEST

static int shortest_mate(const char *fen, int limit)
{
    FairyPosition position = fairy_from(fen);
    Move key = NO_MOVE;
    Prover prover;

    prover_init(&prover, shared_table(), 0);
    return prover_attack(&prover, &position, limit, &key);
}

START_TEST(stalemate_is_no_mate)
{
    ck_assert_int_eq(shortest_mate("k7/P7/8/K7/8/8/8/8 w - -", 8), NO_MATE);
    ck_assert_int_eq(shortest_mate("k7/2Q5/8/K7/8/8/8/8 b - -", 3), NO_MATE);
}
END_TEST

START_TEST(the_same_men_on_another_board_are_another_problem)
{
    ck_assert_int_eq(shortest_mate("k3/4/1K2/3R w - -", 1), 1);
    ck_assert_int_eq(shortest_mate("4/k3/4/1K2/3R w - -", 1), NO_MATE);
}
END_TEST

START_TEST(giving_up_leaves_nothing_false_in_the_table)
{
    SKIP_UNDER_TSAN();

    FairyPosition position = fairy_from("8/7k/8/8/5K2/8/8/R7 w - -");
    Move key = NO_MOVE;
    Prover prover;

    prover_init(&prover, shared_table(), 0);

    int expected = prover_attack(&prover, &position, 9, &key);

    ck_assert_int_gt(expected, 3);
    proof_table_clear(shared_table());
    for (int nodes = 0; nodes < 10; nodes++) {
        /* The deadline is long past, but is first noticed after so many nodes. */
        prover_init(&prover, shared_table(), 1);
        prover.nodes = -nodes;
        prover_attack(&prover, &position, 9, &key);
        ck_assert(prover.gave_up);
    }
    prover_init(&prover, shared_table(), 0);
    ck_assert_int_eq(prover_attack(&prover, &position, 9, &key), expected);
}
END_TEST

static void check_main_line(const FairyPosition *position)
{
    FairyPosition end = *position;
    Move key = NO_MOVE;
    Prover prover;
    MainLine line;

    prover_init(&prover, shared_table(), 0);

    int length = prover_attack(&prover, position, 3, &key);

    REQUIRE(lines_find_main(&line, &prover, position, 3) == (length != NO_MATE), position);
    if (length == NO_MATE)
        return;
    for (int i = 0; i < line.plies; i++) {
        REQUIRE(fairy_move_is_legal(&end, line.moves[i]), position);
        fairy_play(&end, line.moves[i]);
    }
    REQUIRE(line.plies == 2 * length - 1 && fairy_is_checkmate(&end), position);
    mates_seen[length]++;
}

START_TEST(the_main_line_holds_out_longest_and_ends_in_mate)
{
    SKIP_UNDER_TSAN();

    mates_seen[3] = 0;
    visit_fairy_positions(CASES(30), check_main_line);
    ck_assert_int_gt(mates_seen[3], CASES(20));
}
END_TEST

static bool is_problem(const char *fen, int length)
{
    Problem problem = {.position = fairy_from(fen), .length = length};

    ck_assert_int_ne(shortest_mate(fen, length), NO_MATE);
    return problem_prove(&problem, shared_table());
}

START_TEST(a_problem_has_one_quiet_key_and_no_shorter_mate)
{
    ck_assert(is_problem("k7/8/8/2K5/8/8/8/7R w - -", 2));
    ck_assert(!is_problem("k7/8/8/2K5/8/8/8/7R w - -", 3));
    ck_assert(!is_problem("7k/8/5K2/8/8/8/8/R7 w - -", 2));      /* Two keys. */
    ck_assert(!is_problem("k7/8/1p6/2K5/8/8/8/7R w - -", 2));    /* A capture. */
    ck_assert(!is_problem("5r1k/6pp/7N/3Q4/8/8/8/K7 w - -", 2)); /* A check. */
    ck_assert(!is_problem("8/5P1k/5K2/8/8/8/8/8 w - -", 2));     /* A promotion. */
}
END_TEST

TEST_MAIN(the_net_misses_no_mate_in_one, rare_moves_give_mate, the_keys_are_those_of_plain_minimax,
          stalemate_is_no_mate, the_same_men_on_another_board_are_another_problem,
          giving_up_leaves_nothing_false_in_the_table,
          the_main_line_holds_out_longest_and_ends_in_mate,
          a_problem_has_one_quiet_key_and_no_shorter_mate)
