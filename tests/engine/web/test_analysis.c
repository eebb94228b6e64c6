/* The routes of the analysis board, and reviews. */
#include "tests/engine/web/api_client.h"

#define MOVES "/api/analysis/moves"
#define IMPORT "/api/analysis/import"
#define EXPORT "/api/analysis/export"

START_TEST(moves_are_played_in_any_notation_or_explained)
{
    start("moves");
    ck_assert_int_eq(call(MOVES, &nobody, "{'moves': ['f3', 'e7e5', 'g2-g4', 'Qh4']}"), HTTP_OK);
    assert_field("line 3 san", "Qh4#");
    assert_field("line 3 move", "d8h4");
    assert_field("position check", "e1");
    assert_field("legal", "[]");
    assert_refused(call(MOVES, &nobody, "{'moves': ['Bc4']}"), HTTP_BAD_REQUEST, "e2");
    assert_refused(call(MOVES, &nobody, "{'moves': 'e4'}"), HTTP_BAD_REQUEST, "an array");
    assert_refused(call(MOVES, &nobody, "{'fen': '8/8/8/8/8/8/8/8 w - -'}"), HTTP_BAD_REQUEST,
                   "king");
    stop();
}
END_TEST

START_TEST(an_import_is_exported_with_its_tags_notes_and_variations)
{
    start("trip");
    ck_assert_int_eq(
        call(IMPORT, &nobody,
             "{'pgn': '[White \\'Réti\\'] [FEN \\'4k3/8/8/8/8/8/4P3/R3K3 w Q - 0 9\\'] "
             "{Start} 9. O-O-O! {Safe} ({Or} 9. e4 -- (9... Ke7) 10. e5) Kf7 1-0'}"),
        HTTP_OK);
    assert_field("items 1 position fen", "4k3/8/8/8/8/8/4P3/2KR4 b - - 1 9");

    cJSON *record = cJSON_CreateObject();

    cJSON_AddStringToObject(record, "fen", field("position fen").text);
    for (int i = 0; i < 3; i++) {
        const char *key = (const char *[]){"tags", "result", "items"}[i];

        cJSON_AddItemToObject(record, key, cJSON_DetachItemFromObject(answer, key));
    }

    char *body = cJSON_PrintUnformatted(record);
    HttpResponse response = send_bytes(EXPORT, &nobody, body, strlen(body));

    assert_contains(response.body, "[White \"Réti\"]");
    assert_contains(response.body, "[FEN \"4k3/8/8/8/8/8/4P3/R3K3 w Q - 0 9\"]");
    assert_contains(response.body,
                    "{Start} 9. O-O-O $1 {Safe} ({Or} 9. e4 -- (9... Ke7) 10. e5) 9... Kf7 1-0");
    free(response.body);
    free(body);
    cJSON_Delete(record);
    stop();
}
END_TEST

START_TEST(a_broken_game_among_several_spoils_no_other)
{
    start("several");
    ck_assert_int_eq(call(IMPORT, &nobody, "{'pgn': '1. e5 1-0\\n\\n[White \\'B\\']\\n1. d4 *'}"),
                     HTTP_OK);

    Text problem = field("problem");

    assert_contains(problem.text, "e5");
    assert_field("titles 1", "2. B - ?, *, ?");
    ck_assert_int_eq(
        call(IMPORT, &nobody, "{'game': 1, 'pgn': '1. e5 1-0\\n\\n[White \\'B\\']\\n1. d4 *'}"),
        HTTP_OK);
    assert_field("items 0 san", "d4");
    stop();
}
END_TEST

START_TEST(bad_games_are_told_why)
{
    static const char *const cases[][3] = {
        {IMPORT, "{'pgn': ''}", "no game"},
        {IMPORT, "{'pgn': '1. e4 *', 'game': 1}", "no such game"},
        {IMPORT, "{'pgn': '1. e4 e4 *'}", "PGN:1"},
        {IMPORT, "{'pgn': '[FEN \\'4k3/8/8/8/8/8/8/1K4R1 w G - 0 1\\'] *'}", "standard chess"},
        {EXPORT, "{'items': ['(']}", "out of place"},
        {EXPORT, "{'items': [{'move': 'e4'}, ')']}", "out of place"},
        {EXPORT, "{'items': [{'move': 'e4'}, '(']}", "not closed"},
        {EXPORT, "{'items': [7]}", "one move, glyph"},
        {EXPORT, "{'items': [{'glyph': 256}]}", "0 to 255"},
        {EXPORT, "{'tags': [['A] 1. e4', '']]}", "a tag"},
        {EXPORT, "{'result': '2-0'}", "'result'"},
        {"/api/analysis/save", "{}", "1 to 1999 plies"},
        {"/api/analysis/save", "{'items': [{'move': '0000'}]}", "null move"},
        {"/api/games", "{'mode': 'imported'}", "'mode'"},
    };

    start("bad");
    for (int i = 0; i < LENGTH(cases); i++)
        assert_refused(call(cases[i][0], &nobody, cases[i][1]), HTTP_BAD_REQUEST, cases[i][2]);
    stop();
}
END_TEST

START_TEST(best_lines_are_scored_from_whites_side)
{
    start("lines");
    ck_assert_int_eq(
        call("/api/analysis/lines", &nobody, "{'fen': 'r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1'}"),
        HTTP_OK);
    assert_field("lines 0 mate", "-1");
    assert_field("lines 0 moves", "[{\"move\":\"a8a1\",\"san\":\"Ra1#\"}]");
    ck_assert(strcmp(field("lines 2 moves 0 san").text, "missing") != 0);
    stop();
}
END_TEST

START_TEST(analyses_have_a_limit_and_hold_up_neither_moves_nor_hints)
{
    HttpResponse responses[17];

    start("busy");
    for (int i = 0; i < LENGTH(responses); i++) {
        responses[i] = send_bytes("/api/analysis/lines", &nobody, "{}", 2);
        ck_assert_int_eq(responses[i].status, i < 16 ? HTTP_OK : HTTP_UNAVAILABLE);
    }
    open_game("{'mode': 'engine', 'level': 1, 'fen': '6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1'}");
    ck_assert(!job_queue_has_idle_thread(api.queue, LANE_MOVES));
    while (plies() == 0)
        await_job();
    act("/hint", &white);
    for (int i = 0; i < 16; i++) {
        ck_assert(!responses[i].stream->finished);
        responses[i].stream->close(responses[i].stream);
    }
    free(responses[16].body);
    stop();
}
END_TEST

START_TEST(a_review_waits_for_the_end_and_is_then_kept)
{
    start("review");
    open_game("{'mode': 'online', 'fen': '6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1'}");
    play("h3");
    assert_refused(call("/review", &white, "{}"), HTTP_CONFLICT, "only when it is over");
    act("/resign", &white);
    ck_assert_int_eq(call("/review", &nobody, NULL), HTTP_OK);
    assert_field("status", "none");
    act("/review", &nobody);
    act("/review", &nobody);
    ck_assert_int_eq(job_queue_length(api.queue, LANE_REVIEWS), 1);
    await_job();
    stop();

    start("review");
    ck_assert_int_eq(call("/review", &nobody, NULL), HTTP_OK);
    assert_field("status", "done");
    assert_field("positions 0 mate", "1");
    assert_field("positions 1 mark verdict", "blunder");
    assert_field("positions 1 mark better 0 san", "Rb8#");
    assert_field("sides white blunder", "1");
    assert_field("sides black accuracy", "null");
    stop();
}
END_TEST

START_TEST(a_saved_game_is_over_and_keeps_its_names)
{
    start("saved");
    ck_assert_int_eq(call("/api/analysis/save", &nobody,
                          "{'tags': [['Black', 'Tal']], 'result': '0-1', "
                          "'items': [{'move': 'e4'}, '(', {'move': 'd4'}, ')', {'move': 'c5'}]}"),
                     HTTP_CREATED);
    id = field("id");
    white = field("token");
    stop();
    start("saved");
    look();
    assert_field("moves", "[\"e4\",\"c5\"]");
    assert_field("seats black name", "Tal");
    assert_field("result", "0-1");
    assert_refused(try_move(&white, word_of("Nf3"), 2), HTTP_CONFLICT, "over");
    assert_refused(call("/offer-rematch", &white, "{}"), HTTP_CONFLICT, "imported");
    stop();
}
END_TEST

TEST_MAIN(moves_are_played_in_any_notation_or_explained,
          an_import_is_exported_with_its_tags_notes_and_variations,
          a_broken_game_among_several_spoils_no_other, bad_games_are_told_why,
          best_lines_are_scored_from_whites_side,
          analyses_have_a_limit_and_hold_up_neither_moves_nor_hints,
          a_review_waits_for_the_end_and_is_then_kept, a_saved_game_is_over_and_keeps_its_names)
