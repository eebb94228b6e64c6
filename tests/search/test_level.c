#include "board/movegen.h"
#include "search/level.h"
#include "search/move_salience.h"
#include "tests/support/support.h"

/* White's queen is attacked. */
#define THREAT_FEN "rnb1kb1r/pppp1ppp/5n2/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq - 0 3"

static void count_report(void *context, const SearchReport *report)
{
    *(int *)context += report->line_count;
}

START_TEST(any_rating_gives_one_report_of_a_legal_move)
{
    Searcher *searcher = searcher_create(1, NULL);
    Position position = position_from(KIWIPETE_FEN);
    Random random = {1};

    for (int elo = 0; elo < LEVEL_MAX_ELO + 300; elo += 130) {
        int lines = 0;
        SearchRequest request = {.position = &position,
                                 .lines = 3,
                                 .observer = {.on_report = count_report, .context = &lines}};
        SearchReport report = level_search(searcher, &request, elo, &random);

        ck_assert(move_is_legal(&position, report.best_move));
        ck_assert_uint_eq(report.lines[0].moves[0], report.best_move);
        ck_assert_int_eq(lines, 1);
    }
    searcher_destroy(searcher);
}
END_TEST

START_TEST(it_keeps_to_the_moves_given_and_copes_with_none)
{
    Searcher *searcher = searcher_create(1, NULL);
    Position position = position_from(START_FEN);
    Position mated = position_from("R3k3/8/4K3/8/8/8/8/8 b - -");
    MoveList only = {1, {move_in(&position, "h3")}};
    SearchRequest request = {.position = &position, .search_moves = &only};
    Random random = {1};

    ck_assert_uint_eq(level_search(searcher, &request, 0, &random).best_move, only.moves[0]);
    request = (SearchRequest){.position = &mated};
    ck_assert_int_eq(level_search(searcher, &request, 0, &random).line_count, 0);
    searcher_destroy(searcher);
}
END_TEST

/* Mate on f7 is threatened, and the most natural developing moves do nothing about it. */
static int scholars_mates_allowed(int level)
{
    Searcher *searcher = searcher_create(1, NULL);
    Game *game = game_from(START_FEN, "e4 e5 Bc4 Nc6 Qh5");
    SearchRequest request = search_request_for(game, (Limits){0});
    Move mate = move_of(square_from_name("h5"), square_from_name("f7"), MOVE_NORMAL);
    Random random = {2};
    int allowed = 0;

    for (int i = 0; i < 20; i++) {
        Position after = *request.position;

        position_play(&after,
                      level_search(searcher, &request, level_elo(level), &random).best_move);
        if (move_is_legal(&after, mate))
            position_play(&after, mate);
        allowed += position_is_checkmate(&after);
    }
    game_destroy(game);
    searcher_destroy(searcher);
    return allowed;
}

START_TEST(only_a_low_level_overlooks_a_threat)
{
    ck_assert_int_gt(scholars_mates_allowed(1), 0);
    ck_assert_int_eq(scholars_mates_allowed(LEVELS - 1), 0);
}
END_TEST

START_TEST(natural_moves_appeal_more_than_odd_ones)
{
    static const char *const cases[][3] = {
        {START_FEN, "e4", "h4"},      {START_FEN, "Nf3", "Nh3"},
        {THREAT_FEN, "Qxe5+", "Nc3"}, {THREAT_FEN, "Qf3", "Ke2"},
        {KIWIPETE_FEN, "O-O", "Kf1"}, {"8/P6k/8/8/8/8/8/K7 w - -", "a8=Q", "a8=B"}};

    for (int i = 0; i < LENGTH(cases); i++) {
        Position position = position_from(cases[i][0]);

        ck_assert_int_gt(move_salience(&position, move_in(&position, cases[i][1])),
                         move_salience(&position, move_in(&position, cases[i][2])));
    }
}
END_TEST

TEST_MAIN(any_rating_gives_one_report_of_a_legal_move,
          it_keeps_to_the_moves_given_and_copes_with_none, only_a_low_level_overlooks_a_threat,
          natural_moves_appeal_more_than_odd_ones)
