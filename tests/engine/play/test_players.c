#include "board/movegen.h"
#include "board/notation/san.h"
#include "engine/play/factory.h"
#include "engine/play/match.h"
#include "engine/play/match_score.h"
#include "engine/play/textbook.h"
#include "tests/support/support.h"

static Player *create(const char *spec)
{
    Error error;
    Player *player = player_create(spec, (PlayerSettings){.limits.nodes = 2000}, &error);

    ck_assert_msg(player, "%s", error.message);
    return player;
}

static void assert_plays(const char *spec, const char *fen, const char *expected)
{
    Player *player = create(spec);
    Game *game = game_from(fen, "");
    Decision decision;

    player_new_game(player, 1);
    ck_assert(player_decide(player, &(Turn){.game = game}, &decision, NULL));

    MoveText san = san_format(game_position(game), decision.move);

    ck_assert_msg(strcmp(san.text, expected) == 0, "%s played %s", spec, san.text);
    game_destroy(game);
    player_destroy(player);
}

static Score evaluate(void *context, const Position *position)
{
    (void)context;
    return textbook_combined(position);
}

static int compared;

static void compare_searches(const Position *position)
{
    if (position->key % 32 != 0 || movegen_count(position) < 10)
        return;
    for (int depth = 1; depth <= 3; depth++) {
        TextbookSearch plain = {.evaluate = evaluate};
        TextbookSearch pruning = {.evaluate = evaluate};

        ck_assert_int_eq(
            textbook_minimax(&plain, position, depth, 0),
            textbook_alpha_beta(&pruning, position, depth, 0, -SCORE_INFINITE, SCORE_INFINITE));
        if (depth == 3)
            ck_assert_int_lt(pruning.nodes, plain.nodes);
    }
    compared++;
}

START_TEST(alpha_beta_agrees_with_minimax_in_fewer_nodes)
{
    visit_random_positions(CASES(16), compare_searches);
    ck_assert_int_gt(compared, CASES(20));
}
END_TEST

START_TEST(each_player_follows_its_own_rule)
{
    const char *bait = "4k3/8/2p5/3p4/8/8/8/N2QK3 w - - 0 1";
    const char *two_prizes = "7k/8/8/r3p3/8/8/8/Q6K w - - 0 1";

    assert_plays("material", bait, "Qxd5");
    assert_plays("combined", bait, "Qxd5");
    assert_plays("minimax:1", bait, "Qxd5");
    assert_plays("minimax:2", bait, "Nb3");
    assert_plays("alphabeta:2", bait, "Nb3");
    assert_plays("material", two_prizes, "Qxa5");
    assert_plays("location", "7k/8/8/8/8/n7/P7/1N5K w - - 0 1", "Nc3");
    assert_plays("network", "4k3/pp6/8/3q4/4P3/8/PP6/4K3 w - - 0 1", "exd5");
}
END_TEST

START_TEST(every_player_that_thinks_sees_a_mate_in_one)
{
    static const char *const specs[] = {"material",    "location",  "combined", "network", "torres",
                                        "alphabeta:3", "minimax:3", "level:7",  "LEVEL:8"};

    for (int i = 0; i < LENGTH(specs); i++)
        assert_plays(specs[i], "6k1/5ppp/8/8/8/8/8/Rn4K1 w - - 0 1", "Ra8#");
}
END_TEST

START_TEST(a_bad_name_is_refused_with_the_choices)
{
    static const char *const cases[][2] = {
        {"", "choose level:1 to level:8"}, {"random:3", "not a player"}, {"human", "not a player"},
        {"level:0", "from 1 to 8"},        {"level:9", "from 1 to 8"},   {"level", "as in level:3"},
        {"minimax:x", "from 1 to 10"},     {"uci:", "command is empty"}, {"uci:true", "has ended"}};
    Error error;

    for (int i = 0; i < LENGTH(cases); i++) {
        ck_assert_ptr_null(player_create(cases[i][0], (PlayerSettings){0}, &error));
        assert_contains(error.message, cases[i][1]);
    }
}
END_TEST

static Match match_of(const char *fen, const char *white, const char *black)
{
    Match match = {.game = game_from(fen, ""),
                   .players = {create(white), create(black)},
                   .claims_draws = true};

    match_new_game(&match, 1);
    return match;
}

static void release(Match *match)
{
    player_destroy(match->players[WHITE]);
    player_destroy(match->players[BLACK]);
    game_destroy(match->game);
}

START_TEST(the_lowest_level_can_finish_a_won_game)
{
    Match match = match_of("8/8/8/4k3/8/8/8/3QK3 w - - 0 1", "level:1", "level:4");

    ck_assert(match_play(&match, NULL));
    ck_assert_int_eq(game_ending(match.game), ENDING_CHECKMATE);
    release(&match);
}
END_TEST

START_TEST(the_loop_stops_at_its_limit_and_on_a_signal)
{
    Match match = match_of(START_FEN, "random", "level:2");

    match.max_plies = 5;
    ck_assert(match_play(&match, NULL));
    ck_assert_int_eq(game_plies(match.game), 5);

    match.max_plies = 0;
    match.signals = &(SearchSignals){.stop = true};
    ck_assert(match_play(&match, NULL));
    ck_assert_int_eq(game_plies(match.game), 5);
    ck_assert_int_eq(game_result(match.game), RESULT_NONE);
    release(&match);
}
END_TEST

START_TEST(a_player_that_cannot_keep_time_loses_on_it)
{
    Match match = match_of(START_FEN, "minimax:10", "random");

    chess_clock_init(game_clock(match.game), (TimeControl){20, 1000});
    ck_assert(match_play(&match, NULL));
    ck_assert_int_eq(game_ending(match.game), ENDING_TIME);
    ck_assert_int_eq(game_result(match.game), RESULT_BLACK_WINS);
    ck_assert_int_eq(game_plies(match.game), 0);
    release(&match);
}
END_TEST

START_TEST(a_tally_gives_elo_with_its_error)
{
    const struct {
        MatchScore results;
        const char *text;
    } cases[] = {{{750, 0, 250}, "Score 75.0%, Elo +191 +/- 25 (95% confidence)"},
                 {{100, 800, 100}, "Score 50.0%, Elo +0 +/- 10 "},
                 {{0, 10, 0}, "Elo +0 +/- 65 "},
                 {{100, 0, 0}, "Score 100.0%, Elo above +607 "},
                 {{0, 0, 100}, "Score 0.0%, Elo below -607 "}};

    for (int i = 0; i < LENGTH(cases); i++) {
        MatchScoreText found = match_score_describe(cases[i].results);

        assert_contains(found.text, cases[i].text);
    }
}
END_TEST

TEST_MAIN(alpha_beta_agrees_with_minimax_in_fewer_nodes, each_player_follows_its_own_rule,
          every_player_that_thinks_sees_a_mate_in_one, a_bad_name_is_refused_with_the_choices,
          the_lowest_level_can_finish_a_won_game, the_loop_stops_at_its_limit_and_on_a_signal,
          a_player_that_cannot_keep_time_loses_on_it, a_tally_gives_elo_with_its_error)
