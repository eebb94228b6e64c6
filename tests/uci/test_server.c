#include <stdlib.h>

#include "tests/support/support.h"
#include "uci/parse.h"
#include "uci/server.h"

static char *said;

static const char *converse(const char *commands)
{
    size_t size = 0;

    free(said);

    FILE *input = fmemopen((void *)commands, strlen(commands), "r");
    FILE *output = open_memstream(&said, &size);

    ck_assert(uci_serve(input, output, NULL));
    fclose(input);
    fclose(output);
    return said;
}

static void assert_says(const char *commands, const char *expected)
{
    converse(commands);
    ck_assert_msg(strstr(said, expected), "no \"%s\" in \"%.900s\"", expected, said);
}

START_TEST(every_promised_option_is_offered)
{
    static const char *const names[] = {"Hash",
                                        "Threads",
                                        "MultiPV",
                                        "Ponder",
                                        "Move Overhead",
                                        "Clear Hash",
                                        "UCI_Chess960",
                                        "UCI_ShowWDL",
                                        "UCI_Variant",
                                        "EvalFile",
                                        "SyzygyPath",
                                        "SyzygyProbeLimit",
                                        "UCI_LimitStrength",
                                        "UCI_Elo",
                                        "OwnBook",
                                        "BookFile",
                                        "Skill Level",
                                        "SyzygyProbeDepth",
                                        "Syzygy50MoveRule",
                                        "Debug Log File"};

    converse("uci\n");
    for (int i = 0; i < LENGTH(names); i++) {
        char line[64];

        snprintf(line, sizeof line, "option name %s type ", names[i]);
        assert_contains(said, line);
    }
}
END_TEST

START_TEST(a_refused_position_gets_the_null_move_and_the_next_one_works)
{
    assert_says("position startpos moves e2e5\ngo depth 1\n", "move 1, 'e2e5', is not legal");
    assert_contains(said, "bestmove 0000\n");
    assert_says("position fen x\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 3\n",
                "pv d8h4\nbestmove d8h4\n");
}
END_TEST

START_TEST(chess960_castles_as_king_takes_rook)
{
    assert_says("setoption name UCI_Chess960 value true\nposition fen " KIWIPETE_FEN " moves e1h1\n"
                "go depth 2 searchmoves e8a8\n",
                "bestmove e8a8");
}
END_TEST

START_TEST(the_small_variant_has_its_own_start)
{
    assert_says("setoption name UCI_Variant value small\ngo perft 3\n", "Nodes searched: 2103\n");
    assert_says("position fen k3/4/4/KR2 w - -\n", "variant 'small'");
}
END_TEST

START_TEST(wdl_is_shown_on_request)
{
    assert_says("setoption name UCI_ShowWDL value true\nposition startpos moves f2f3 e7e5 g2g4\ngo "
                "depth 2\n",
                "score mate 1 wdl 1000 0 0 ");
}
END_TEST

START_TEST(a_damaged_network_leaves_the_old_one)
{
    assert_says("setoption name EvalFile value tests/eval/stored/version-1.net\n"
                "setoption name EvalFile value LICENSE\neval\n",
                "info string error setoption: EvalFile: LICENSE: not a Torres network\n");
    assert_contains(said, "(32 wide");
}
END_TEST

START_TEST(commands_may_arrive_while_threads_search)
{
    assert_says(
        "setoption name Threads value 3\ngo infinite\nisready\nsetoption name Hash value 2\n"
        "go ponder depth 7\nponderhit\nposition startpos moves e2e4 f7f6 d1h5\ngo nodes 30000\n",
        "bestmove g7g6");
}
END_TEST

START_TEST(go_reads_the_movers_clock_and_survives_faults)
{
    Position black = position_from("k7/8/8/8/8/8/8/KR6 b - -");
    GoParams params;

    ck_assert(uci_parse_go(&params, &black, "wtime 1 btime -2 winc 3 binc 4 movestogo -1", NULL));
    ck_assert(params.limits.on_clock && params.limits.time_ms == -2 &&
              params.limits.increment_ms == 4);
    ck_assert(params.limits.moves_to_go == 0 && !params.infinite);
    ck_assert(uci_parse_go(&params, &black, "wtime 500", NULL) && params.limits.time_ms == 500);
    ck_assert(!uci_parse_go(&params, &black, "depth movetime 70", NULL) &&
              params.limits.movetime_ms == 70);
    ck_assert(!uci_parse_go(&params, &black, "nodes many", NULL) && params.limits.depth == 1);
}
END_TEST

START_TEST(stop_and_isready_pass_a_command_that_waits_for_the_search)
{
    assert_says("go depth 99\nposition startpos moves e2e4\ngo depth 99\nisready\nstop\n",
                "readyok");
    assert_contains(strstr(said, "bestmove") + 1, "bestmove");
    assert_says("position fen x\nisready\n", "\nreadyok\n");
    assert_says("go depth 6\nucinewgame\nquit\n", "info depth 6 ");
}
END_TEST

START_TEST(clocks_of_zero_do_not_override_a_limit)
{
    assert_says("go wtime 0 btime 0 depth 7\n", "info depth 7 ");
}
END_TEST

START_TEST(an_overlong_position_is_forgotten_like_any_refused_one)
{
    enum { SIZE = 1100000 };
    static char commands[SIZE + 32];

    snprintf(commands, sizeof commands, "%-*s\ngo depth 1\n", SIZE, "position startpos");
    assert_says(commands, "bestmove 0000");
}
END_TEST

START_TEST(a_mate_search_sees_zugzwang_and_ends_when_there_is_no_mate)
{
    assert_says("position fen kbK5/pp6/1P6/8/8/8/8/R7 w - -\ngo mate 2\n", "score mate 2 ");
    assert_contains(said, "bestmove a1a6");
    assert_says("position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 98 80\ngo mate 2\ngo mate 1\n",
                "bestmove");
    ck_assert_ptr_null(strstr(said, "score mate"));
}
END_TEST

START_TEST(every_line_sees_its_mate_in_one_whatever_the_limit)
{
    assert_says("setoption name MultiPV value 200\n"
                "position fen 1QqQqQq1/r6Q/Q6q/q6Q/B2q4/q6Q/k6K/1qQ1QqRb w - -\ngo nodes 1\n",
                "multipv 1 score mate 1 ");
}
END_TEST

START_TEST(set_up_positions_with_extra_pawns_are_analysed)
{
    assert_says("position fen rnbqkbnr/pppppppp/8/pppppppp/PPPPPPPP/8/PPPPPPPP/RNBQKBNR w KQkq -\n"
                "go depth 3\n",
                "info depth 3 ");
}
END_TEST

START_TEST(the_debug_log_has_both_directions_and_spares_other_files)
{
    Path log = scratch_path("uci.log");
    char commands[2 * PATH_SIZE];
    size_t size = 0;

    snprintf(commands, sizeof commands, "setoption name Debug Log File value %s\nisready\n",
             log.text);
    converse(commands);

    char *text = (char *)file_read_all(log.text, 1000, &size, NULL);

    assert_contains(text, ">> isready\n<< readyok\n");
    free(text);
    scratch_file("uci.log", "1. e4 *\n", 8);
    assert_says(commands, "info string error");
}
END_TEST

TEST_MAIN(stop_and_isready_pass_a_command_that_waits_for_the_search,
          clocks_of_zero_do_not_override_a_limit,
          an_overlong_position_is_forgotten_like_any_refused_one,
          a_mate_search_sees_zugzwang_and_ends_when_there_is_no_mate,
          every_line_sees_its_mate_in_one_whatever_the_limit,
          set_up_positions_with_extra_pawns_are_analysed,
          the_debug_log_has_both_directions_and_spares_other_files,
          every_promised_option_is_offered,
          a_refused_position_gets_the_null_move_and_the_next_one_works,
          chess960_castles_as_king_takes_rook, the_small_variant_has_its_own_start,
          wdl_is_shown_on_request, a_damaged_network_leaves_the_old_one,
          commands_may_arrive_while_threads_search, go_reads_the_movers_clock_and_survives_faults)
