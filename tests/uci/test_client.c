#include "board/base/thread_pool.h"
#include "tests/support/support.h"
#include "uci/client.h"

enum { LONG_WAIT_MS = 60000, FLOOD_LINES = 5000 };

static UciClient *start(const char *command)
{
    Error error;
    UciClient *client = uci_client_create(command, &error);

    ck_assert_msg(client, "%s", error.message);
    return client;
}

/* A stand-in engine, as the arms of a shell `case` over each line that it is sent. */
static UciClient *start_stand_in(const char *arms)
{
    char script[1024];
    char command[PATH_SIZE + 8];

    snprintf(
        script, sizeof script,
        "while read -r line; do case $line in\n"
        "uci) echo 'id name Stand In'; echo 'option name Skill Level type spin'; echo uciok;;\n"
        "isready) echo readyok;;\n%s\nesac; done\n",
        arms);
    snprintf(command, sizeof command, "sh %s", scratch_file("engine", script, strlen(script)).text);

    UciClient *client = start(command);

    ck_assert(uci_client_handshake(client, NULL));
    return client;
}

static void expect_line(UciClient *client, const char *expected)
{
    char *line = NULL;

    ck_assert_int_eq(uci_client_receive(client, &line, LONG_WAIT_MS, NULL), PIPE_OK);
    ck_assert_str_eq(line, expected);
}

START_TEST(a_command_is_split_at_spaces_outside_quotes_and_meets_no_shell)
{
    UciClient *client = start("printf '%s\\r\\n' \"two words\" $HOME '' a\\b;>*");
    char *line = NULL;

    expect_line(client, "two words");
    expect_line(client, "$HOME");
    expect_line(client, "");
    expect_line(client, "a\\b;>*");
    ck_assert_int_eq(uci_client_receive(client, &line, WAIT_FOREVER, NULL), PIPE_CLOSED);
    uci_client_destroy(client);
}
END_TEST

START_TEST(a_command_that_cannot_run_is_told_why)
{
    static const char *const cases[][2] = {
        {"  ", "empty"}, {"cat 'a", "never closed"}, {"./no-such-engine", "cannot start"}};
    Error error;

    for (int i = 0; i < LENGTH(cases); i++) {
        ck_assert_ptr_null(uci_client_create(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}
END_TEST

START_TEST(silence_times_out_and_loses_no_part_of_a_line)
{
    UciClient *client = start("sh -c 'printf best; read -r word; printf $word'");
    char *line = NULL;

    ck_assert_int_eq(uci_client_receive(client, &line, 0, NULL), PIPE_TIMED_OUT);
    ck_assert_int_eq(uci_client_receive(client, &line, 100, NULL), PIPE_TIMED_OUT);
    ck_assert(uci_client_send(client, "move", NULL));
    expect_line(client, "bestmove");
    uci_client_destroy(client);
}
END_TEST

START_TEST(an_overlong_line_is_cut)
{
    UciClient *client = start("printf '%0200000d\\nnext\\n' 0");
    char *line = NULL;

    ck_assert_int_eq(uci_client_receive(client, &line, LONG_WAIT_MS, NULL), PIPE_OK);
    ck_assert_uint_eq(strlen(line), UCI_CLIENT_MAX_LINE);
    expect_line(client, "next");
    uci_client_destroy(client);
}
END_TEST

START_TEST(a_dead_engine_is_noticed_in_both_directions)
{
    UciClient *client = start("sh -c 'sleep 100 & exit'"); /* Its child keeps the output open. */
    char *line = NULL;
    Error error;

    ck_assert_int_eq(uci_client_receive(client, &line, WAIT_FOREVER, NULL), PIPE_CLOSED);
    ck_assert(!uci_client_handshake(client, &error));
    assert_contains(error.message, "has ended");
    uci_client_destroy(client);
}
END_TEST

static const char flood_line[] = "together, these lines are much more than two pipes can hold";

static void send_or_receive(void *client, int index)
{
    for (int i = 0; i < FLOOD_LINES; i++) {
        if (index == 0)
            expect_line(client, flood_line);
        else if (!uci_client_send(client, flood_line, NULL))
            return;
    }
}

START_TEST(one_thread_reads_while_another_writes)
{
    UciClient *client = start("cat");

    thread_run_all(2, send_or_receive, client);
    uci_client_destroy(client);
}
END_TEST

START_TEST(options_and_variants_are_checked_against_the_greeting)
{
    UciClient *client = start_stand_in("setoption*) echo \"$line\";;");
    Error error;

    ck_assert_str_eq(uci_client_name(client), "Stand In");
    ck_assert(uci_client_set_option(client, "skill level", "3", NULL));
    expect_line(client, "setoption name skill level value 3");
    ck_assert(!uci_client_set_option(client, "Skill Level", "3\nquit", NULL));
    ck_assert(uci_client_new_game(client, VARIANT_CHESS, NULL));
    ck_assert(!uci_client_new_game(client, VARIANT_CHESS960, &error));
    assert_contains(error.message, "Stand In has no option 'UCI_Chess960'");
    uci_client_destroy(client);
}
END_TEST

START_TEST(a_search_sends_the_game_and_its_clock)
{
    UciClient *client =
        start_stand_in("'position startpos moves e2e4') move=e7e5;;\n"
                       "'go wtime 60000 btime 59000 winc 2000 binc 2000 nodes 7')\n"
                       "  echo 'info score cp -31 pv e7e5'; echo \"bestmove $move ponder g1f3\";;\n"
                       "go*) echo 'bestmove a1a8';;");
    Game *game = game_from(START_FEN, "e4");
    UciAnswer answer;
    Error error;

    chess_clock_init(game_clock(game), (TimeControl){60000, 2000});
    chess_clock_start(game_clock(game), BLACK, 0);
    ck_assert(uci_client_search(client, game, (Limits){.nodes = 7}, 1000, NULL, &answer, NULL));
    ck_assert_uint_eq(answer.move, move_in(game_position(game), "e5"));
    ck_assert_int_eq(answer.score, -31);

    ck_assert(!uci_client_search(client, game, (Limits){.depth = 1}, 1000, NULL, &answer, &error));
    assert_contains(error.message, "'a1a8' is illegal");
    game_destroy(game);
    uci_client_destroy(client);
}
END_TEST

START_TEST(an_engine_is_stopped_by_a_signal_or_when_it_overruns)
{
    UciClient *client = start_stand_in("stop) echo 'bestmove e2e4';;");
    Game *game = game_from(START_FEN, "");
    SearchSignals signals = {.stop = true};
    UciAnswer answer;

    ck_assert(uci_client_search(client, game, (Limits){0}, 0, &signals, &answer, NULL));
    ck_assert(uci_client_search(client, game, (Limits){.movetime_ms = 1}, 0, NULL, &answer, NULL));
    ck_assert_int_eq(answer.score, NO_SCORE);
    game_destroy(game);
    uci_client_destroy(client);
}
END_TEST

START_TEST(only_the_first_variation_gives_the_score)
{
    const struct {
        const char *line;
        Score score;
    } cases[] = {{"info depth 3 multipv 1 score cp 12 nodes 9", 12},
                 {"info score mate 2", score_mate_in(3)},
                 {"info score mate -1", score_mated_in(2)},
                 {"info score cp 99999", SCORE_MAX_EVAL},
                 {"info score cp 12 multipv 2", NO_SCORE},
                 {"info string score cp 12", NO_SCORE},
                 {"info score cp", NO_SCORE}};

    for (int i = 0; i < LENGTH(cases); i++) {
        Score score = NO_SCORE;

        uci_client_read_score(cases[i].line, &score);
        ck_assert_int_eq(score, cases[i].score);
    }
}
END_TEST

TEST_MAIN(a_command_is_split_at_spaces_outside_quotes_and_meets_no_shell,
          a_command_that_cannot_run_is_told_why, silence_times_out_and_loses_no_part_of_a_line,
          an_overlong_line_is_cut, a_dead_engine_is_noticed_in_both_directions,
          one_thread_reads_while_another_writes,
          options_and_variants_are_checked_against_the_greeting,
          a_search_sends_the_game_and_its_clock,
          an_engine_is_stopped_by_a_signal_or_when_it_overruns,
          only_the_first_variation_gives_the_score)
