#include <stdlib.h>

#include "board/movegen.h"
#include "board/notation/fen.h"
#include "search/searcher.h"
#include "tests/support/support.h"

static Searcher *searcher;

static SearchReport run(const SearchRequest *request)
{
    if (!searcher)
        searcher = searcher_create(4, NULL);
    return searcher_run(searcher, request);
}

static SearchReport search(const char *fen, const char *moves, Limits limits)
{
    Game *game = game_from(fen, moves);
    SearchRequest request = search_request_for(game, limits);
    SearchReport report = run(&request);

    game_destroy(game);
    return report;
}

static void check_line(const Position *root, const PvLine *line)
{
    Game *game = game_create(root, VARIANT_SMALL);
    bool sound = line->length > 0;

    for (int ply = 0; sound && ply < line->length; ply++) {
        sound = move_is_legal(game_position(game), line->moves[ply]) &&
                (ply == 0 || !game_claim_draw(game)) &&
                (ply == 0 || game_result(game) == RESULT_NONE) &&
                game_play(game, line->moves[ply], NULL);
    }
    if (sound && score_is_mate(line->score))
        sound =
            game_ending(game) == ENDING_CHECKMATE && line->length == SCORE_MATE - abs(line->score);
    ck_assert_msg(sound, "depth %d score %d in %s", line->depth, line->score,
                  fen_format(root).text);
    game_destroy(game);
}

static void check_report(void *root, const SearchReport *report)
{
    for (int i = 0; i < report->line_count; i++) {
        check_line(root, &report->lines[i]);
        ck_assert(i == 0 || (report->lines[i].score <= report->lines[i - 1].score &&
                             report->lines[i].depth == report->lines[0].depth &&
                             report->lines[i].moves[0] != report->best_move));
    }
}

static void search_and_check(const Position *position)
{
    Position root = *position;

    if (position->key % 5 == 0)
        run(&(SearchRequest){.position = &root,
                             .limits = {.nodes = 500 + (int64_t)(root.key >> 52)},
                             .lines = root.key % 3 ? 1 : 3,
                             .observer = {check_report, NULL, &root}});
}

START_TEST(every_reported_line_is_legal_whole_and_in_order_wherever_the_search_stops)
{
    visit_random_positions(CASES(16), search_and_check);
}
END_TEST

START_TEST(mates_are_found_at_their_true_distance)
{
    SKIP_UNDER_TSAN();

    ck_assert_int_eq(search("7k/8/8/8/8/8/R7/1R2K3 w - -", "", (Limits){.mate = 2}).score,
                     score_mate_in(3));
    ck_assert_int_eq(search("7k/8/8/8/8/8/R7/1R2K3 w - -", "Ra7", (Limits){.depth = 8}).score,
                     score_mated_in(2));
    ck_assert_int_eq(search(START_FEN, "f3 e5 g4 Qh4", (Limits){.depth = 3}).best_move, NO_MOVE);
}
END_TEST

/* From random play. Alpha-beta alone sees none of their mates in 200,000 nodes. */
static const char *const CROWDED_MATES[] = {
    "2nqk1nr/2r1p1b1/5Ppp/1ppP1BR1/p2P1P2/PP1QN1PN/3B4/1R1K4 w - -",
    "1n3b2/1Nk1q2n/1pp3rp/3pp3/r2PPBpP/1bK3P1/R1P2PR1/N2Q4 b - -",
    "1n1Q3r/r1b2kN1/1pP4p/p2p2Pn/P1B2pb1/R1PPPR1P/8/BN1K4 w - -"};

static SearchReport search_checked(const char *fen, Limits limits, int lines)
{
    Position root = position_from(fen);

    if (searcher)
        searcher_clear(searcher);
    return run(&(SearchRequest){.position = &root,
                                .limits = limits,
                                .lines = lines,
                                .observer = {check_report, NULL, &root}});
}

START_TEST(a_mate_is_proved_where_winning_material_would_hide_it)
{
    SKIP_UNDER_TSAN();

    for (int i = 0; i < LENGTH(CROWDED_MATES); i++) {
        SearchReport report = search_checked(CROWDED_MATES[i], (Limits){.nodes = 150000}, 1);

        ck_assert_int_ge(report.score, score_mate_in(13));
        ck_assert_int_eq(report.nodes, 150000);
        report = search_checked(CROWDED_MATES[i], (Limits){.mate = 7, .nodes = 150000}, 3);
        ck_assert_int_ge(report.score, score_mate_in(13));
        ck_assert_int_lt(report.nodes, 150000);
    }
}
END_TEST

START_TEST(a_proof_begins_with_one_of_the_moves_asked_for)
{
    Position root = position_from(CROWDED_MATES[0]);
    MoveList only = {.moves = {move_in(&root, "Kc1")}, .count = 1};
    SearchRequest request = {
        .position = &root, .limits = {.mate = 7, .nodes = 100000}, .search_moves = &only};

    ck_assert_int_eq(run(&request).best_move, only.moves[0]);
}
END_TEST

START_TEST(no_proof_runs_past_the_fifty_move_rule)
{
    Limits limits = {.mate = 8, .nodes = 100000};

    ck_assert_int_ge(search_checked("8/8/8/6k1/R7/1R6/8/K7 w - - 0 80", limits, 1).score,
                     score_mate_in(15));
    ck_assert_int_eq(search_checked("8/8/8/6k1/R7/1R6/8/K7 w - - 96 80", limits, 1).score,
                     SCORE_DRAW);
}
END_TEST

START_TEST(draws_by_rule_are_seen)
{
    const char *queen_down = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

    ck_assert_int_eq(search(queen_down, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", (Limits){.depth = 6}).score,
                     SCORE_DRAW);
    ck_assert_int_lt(search(queen_down, "Nf3 Nf6 Ng1", (Limits){.depth = 6}).score, -200);
    ck_assert_int_eq(search("8/8/8/4k3/8/8/8/KR6 w - - 98 90", "", (Limits){.depth = 6}).score,
                     SCORE_DRAW);
    ck_assert_int_eq(search("k7/8/1K6/8/8/8/8/7R w - - 99 90", "", (Limits){.depth = 6}).score,
                     score_mate_in(1));
}
END_TEST

START_TEST(a_cleared_searcher_repeats_itself_and_a_warm_one_is_quicker)
{
    SearchReport first = search(KIWIPETE_FEN, "", (Limits){.depth = 7});

    search(KIWIPETE_FEN, "", (Limits){.depth = 13});
    ck_assert_int_lt(search(KIWIPETE_FEN, "", (Limits){.depth = 7}).nodes, first.nodes / 2);
    search(START_FEN, "", (Limits){.nodes = 3333});
    searcher_clear(searcher);
    ck_assert_int_eq(search(KIWIPETE_FEN, "", (Limits){.depth = 7}).nodes, first.nodes);
}
END_TEST

START_TEST(a_draw_by_repetition_is_taken_only_if_it_is_worth_its_penalty)
{
    Game *rook_down =
        game_from("r5k1/pp4pp/8/8/8/8/PP4PP/6K1 b - - 0 1", "Kf8 Kf1 Kg8 Kg1 Kf8 Kf1 Kg8");
    SearchRequest request = search_request_for(rook_down, (Limits){.depth = 6});
    Move repeats = move_in(request.position, "Kg1");

    request.repetition_penalty = 60;
    ck_assert_int_eq(run(&request).best_move, repeats);
    searcher_clear(searcher);
    request.repetition_penalty = 5000;
    ck_assert_int_ne(run(&request).best_move, repeats);
    game_destroy(rook_down);
}
END_TEST

START_TEST(a_node_limit_is_exact)
{
    ck_assert_int_eq(search(START_FEN, "", (Limits){.nodes = 7777}).nodes, 7777);
    for (int i = 0; i < CASES(200); i++)
        ck_assert_int_eq(search(START_FEN, "", (Limits){.nodes = 2000 + i}).nodes, 2000 + i);
}
END_TEST

START_TEST(threads_share_a_search)
{
    Position root = position_from(KIWIPETE_FEN);

    searcher = searcher_create(1, NULL);
    ck_assert(searcher_set_threads(searcher, 4, NULL));

    SearchReport report = run(&(SearchRequest){
        .position = &root, .limits = {.nodes = 200000}, .observer = {check_report, NULL, &root}});

    ck_assert(report.nodes >= 200000 && report.nodes < 210000);
}
END_TEST

START_TEST(the_basic_mates_are_carried_out)
{
    SKIP_UNDER_TSAN();

    static const char *const fens[] = {"8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -",
                                       "8/8/8/4k3/8/8/8/KBB5 w - -", "5/2k2/5/5/KR3 w - -"};

    for (int i = 0; i < LENGTH(fens); i++) {
        Game *game = game_from(fens[i], "");

        while (game_result(game) == RESULT_NONE && !game_claim_draw(game)) {
            SearchRequest request = search_request_for(game, (Limits){.nodes = 20000});

            game_play(game, run(&request).best_move, NULL);
        }
        ck_assert_msg(game_result(game) == RESULT_WHITE_WINS, "%s", fens[i]);
        game_destroy(game);
    }
}
END_TEST

START_TEST(a_bare_king_is_mated_well_within_fifty_moves)
{
    SKIP_UNDER_TSAN();

    static const struct {
        const char *fen;
        int nodes, most_plies;
    } endings[] = {{"8/8/3k4/8/8/7Q/8/K7 w - -", 5000, 30},
                   {"R7/8/8/3k4/8/8/8/7K w - -", 20000, 50},
                   {"K7/8/8/8/5k2/8/8/1R6 w - -", 20000, 50},
                   {"2B2B2/8/8/8/8/4k3/8/K7 w - -", 20000, 70},
                   {"7k/8/8/8/8/8/8/KB5N w - -", 80000, 99}};

    for (int i = 0; i < LENGTH(endings); i++) {
        Game *game = game_from(endings[i].fen, "");

        while (game_result(game) == RESULT_NONE && game_plies(game) < endings[i].most_plies) {
            SearchRequest request = search_request_for(game, (Limits){.nodes = endings[i].nodes});

            ck_assert(game_play(game, run(&request).best_move, NULL));
        }
        ck_assert_msg(game_ending(game) == ENDING_CHECKMATE, "%s", endings[i].fen);
        game_destroy(game);
    }
}
END_TEST

TEST_MAIN(a_bare_king_is_mated_well_within_fifty_moves,
          every_reported_line_is_legal_whole_and_in_order_wherever_the_search_stops,
          mates_are_found_at_their_true_distance, draws_by_rule_are_seen,
          a_cleared_searcher_repeats_itself_and_a_warm_one_is_quicker,
          a_draw_by_repetition_is_taken_only_if_it_is_worth_its_penalty, a_node_limit_is_exact,
          threads_share_a_search, the_basic_mates_are_carried_out,
          a_mate_is_proved_where_winning_material_would_hide_it,
          a_proof_begins_with_one_of_the_moves_asked_for, no_proof_runs_past_the_fifty_move_rule)
