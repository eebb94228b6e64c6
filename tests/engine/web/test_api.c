#include "tests/engine/web/api_client.h"

START_TEST(only_the_seat_whose_turn_it_is_moves)
{
    start("seats");
    ck_assert_int_eq(try_to_open("{'mode': 'online'}"), HTTP_CREATED);

    Text invitation = field("invitation");

    id = field("id");
    white = field("token");
    look();
    assert_field("invitation", "missing");
    assert_refused(try_move(&white, word_of("e4"), 0), HTTP_CONFLICT, "not joined");
    assert_refused(join(white), HTTP_FORBIDDEN, "not the invitation");
    assert_refused(join(nobody), HTTP_FORBIDDEN, "not the invitation");
    assert_refused(call("/resign", &nobody, "{}"), HTTP_FORBIDDEN, "no seat");
    ck_assert_int_eq(join(invitation), HTTP_OK);
    black = field("token");
    assert_refused(join(invitation), HTTP_CONFLICT, "taken");
    assert_refused(try_move(&black, word_of("e4"), 0), HTTP_CONFLICT, "not your turn");
    play("e4");
    assert_refused(try_move(&white, word_of("e5"), 1), HTTP_CONFLICT, "not your turn");
    assert_refused(try_move(&invitation, word_of("e5"), 1), HTTP_FORBIDDEN, "no seat");
    ck_assert_int_eq(try_move(&black, word_of("e4"), 1), HTTP_BAD_REQUEST);
    ck_assert_int_eq(try_move(&black, word_of("--"), 1), HTTP_BAD_REQUEST);
    ck_assert_int_eq(plies(), 1);
    stop();
}
END_TEST

START_TEST(a_move_sent_twice_is_played_once)
{
    start("twice");
    open_game("{'mode': 'local'}");
    play("Nf3 Nf6 Ng1 Ng8");
    ck_assert_int_eq(try_move(&white, word_of("g1f3"), 0), HTTP_OK);
    assert_refused(try_move(&white, word_of("e4"), 0), HTTP_CONFLICT, "another position");
    assert_refused(try_move(&white, word_of("e4"), 6), HTTP_CONFLICT, "another position");
    ck_assert_int_eq(plies(), 4);
    stop();
}
END_TEST

START_TEST(clocks_start_after_two_plies_gain_the_increment_and_fall_on_time)
{
    start("clocks");
    open_game("{'mode': 'online', 'clock': '1+2'}");
    now_ms += 500000;
    play("e4");
    now_ms += 500000;
    play("e5");
    now_ms += 5000;
    play("Nf3");
    assert_field("clock white_ms", "57000");
    assert_field("clock black_ms", "60000");
    now_ms += 59999;
    ck_assert_int_eq(api_update(&api, now_ms), now_ms + 1);
    now_ms++;
    assert_refused(try_move(&black, word_of("Nc6"), 3), HTTP_CONFLICT, "over");
    look();
    assert_field("result", "1-0");
    assert_field("ending", "time");

    open_game("{'mode': 'local', 'clock': '1', 'fen': '4k3/8/8/8/8/8/8/3QK3 w - - 0 1'}");
    play("Qd2 Ke7");
    now_ms += 60000;
    look();
    assert_field("result", "1/2-1/2");
    stop();
}
END_TEST

START_TEST(nobody_pays_for_the_time_that_the_server_was_down)
{
    start("down");
    open_game("{'mode': 'online', 'clock': '1'}");
    play("e4 e5");
    now_ms += 7000;
    stop();
    start("down");
    now_ms += 3600000;
    look();
    assert_field("clock white_ms", "53000");
    assert_field("clock running", "white");
    stop();
}
END_TEST

START_TEST(a_draw_offer_stands_until_the_opponent_answers_or_moves)
{
    start("offers");
    open_game("{'mode': 'online'}");
    act("/offer-draw", &white);
    act("/offer-draw", &white);
    play("e4");
    assert_field("draw_offers", "[\"white\"]");
    play("e5");
    assert_field("draw_offers", "[]");
    act("/offer-draw", &black);
    act("/decline-draw", &white);
    act("/offer-draw", &white);
    assert_field("result", "*");
    act("/offer-draw", &black);
    assert_field("ending", "agreement");
    stop();
}
END_TEST

START_TEST(draws_are_claimed_only_when_due_and_forced_later)
{
    start("claims");
    open_game("{'mode': 'online', 'fen': '4k3/8/8/8/8/8/8/R3K3 w - - 98 80'}");
    play("Ra2");
    assert_refused(call("/claim-draw", &black, "{}"), HTTP_CONFLICT, "no draw to claim");
    play("Ke7");
    act("/claim-draw", &black);
    assert_field("ending", "fifty-moves");

    open_game("{'mode': 'local'}");
    for (int i = 0; i < 4; i++) {
        assert_field("claim", i < 2 ? "null" : "threefold");
        play("Nf3 Nf6 Ng1 Ng8");
    }
    assert_field("ending", "fivefold");
    stop();
}
END_TEST

START_TEST(a_rematch_needs_both_and_exchanges_the_colours)
{
    start("rematch");
    open_game("{'mode': 'online', 'clock': '3+2', 'name': 'host'}");
    assert_refused(call("/offer-rematch", &white, "{}"), HTTP_CONFLICT, "not over");
    act("/resign", &black);
    assert_field("result", "1-0");
    act("/offer-rematch", &black);
    act("/decline-rematch", &white);
    act("/offer-rematch", &white);
    assert_field("rematch", "null");
    act("/offer-rematch", &black);

    Text next = field("rematch");

    act("/offer-rematch", &white);
    assert_field("rematch", next.text);
    id = next;
    ck_assert_int_eq(try_move(&black, word_of("e4"), 0), HTTP_OK);
    assert_field("seats black name", "host");
    assert_field("clock increment_ms", "2000");
    stop();
}
END_TEST

START_TEST(the_engine_takes_a_draw_only_when_it_is_not_better)
{
    start("engine");
    open_game("{'mode': 'engine', 'level': 6, 'fen': '4k3/pppp4/8/8/8/8/PPPP4/QQ2K3 b - - 0 30'}");
    await_engine();
    act("/offer-draw", &white);
    assert_field("ending", "agreement");

    open_game("{'mode': 'engine', 'level': 6, 'fen': 'qq2k3/pppp4/8/8/8/8/PPPP4/4K3 b - - 0 30'}");
    await_engine();
    assert_refused(call("/offer-draw", &white, "{}"), HTTP_CONFLICT, "declines");

    open_game("{'mode': 'engine', 'level': 8, 'color': 'black'}");
    assert_refused(try_move(&black, word_of("e4"), 0), HTTP_CONFLICT, "not your turn");
    act("/resign", &black);
    await_engine();
    assert_field("result", "1-0");
    assert_field("moves", "[]");
    stop();
}
END_TEST

START_TEST(captures_and_points_follow_en_passant_and_promotion)
{
    start("captures");
    open_game("{'mode': 'local'}");
    play("e4 a6 e5 d5 exd6 a5 dxc7 a4 cxb8=Q Rxb8 Bb5");
    assert_field("position captured", "{\"white\":\"ppn\",\"black\":\"q\"}");
    assert_field("position lead", "4");
    assert_field("position check", "e8");
    assert_field("position last", "f1b5");
    stop();
}
END_TEST

START_TEST(a_name_stays_text_in_the_pgn)
{
    start("names");
    open_game("{'mode': 'online', 'clock': '0.5+1', 'name': ' \\'] [A \\\\ é '}");
    play("f3 e5 g4 Qh4");

    HttpResponse response = send_bytes("/pgn", &nobody, NULL, 0);

    assert_contains(response.body, "[White \"\\\"] [A \\\\ é\"]\n[Black \"?\"]\n[Result \"0-1\"]");
    assert_contains(response.body, "[TimeControl \"30+1\"]");
    free(response.body);
    stop();
}
END_TEST

START_TEST(bad_requests_are_told_why)
{
    static const char *const setups[][2] = {
        {"", "not a JSON object"},
        {"[]", "not a JSON object"},
        {"{'mode': 'local'} x", "not a JSON object"},
        {"{'mode': 'local\\u0000x'}", "not a JSON object"},
        {"{}", "'mode' must be"},
        {"{'mode': 3}", "must be a string"},
        {"{'mode': 'engine', 'colour': 'black'}", "no field 'colour'"},
        {"{'mode': 'engine', 'color': 'red'}", "white, black or random"},
        {"{'mode': 'engine', 'level': 9}", "from 1 to 8"},
        {"{'mode': 'engine', 'level': 1.5}", "from 1 to 8"},
        {"{'mode': 'engine', 'level': 1e999}", "from 1 to 8"},
        {"{'mode': 'engine', 'level': '3'}", "from 1 to 8"},
        {"{'mode': 'local', 'clock': '0+1'}", "minutes"},
        {"{'mode': 'local', 'fen': '8/8 w'}", "position cannot be read"},
        {"{'mode': 'local', 'fen': '7k/5K2/6Q1/8/8/8/8/8 b - -'}", "over by stalemate"},
        {"{'mode': 'local', 'fen': '4k3/8/8/8/8/8/8/1K4R1 w G -'}", "Chess960"},
        {"{'mode': 'local', 'name': 'a\\nb'}", "not printable"},
        {"{'mode': 'local', 'name': '\xff'}", "not UTF-8"},
        {"{'mode': 'local', 'name': '1234567890123456789012345'}", "at most 24"},
    };

    start("bad");
    for (int i = 0; i < LENGTH(setups); i++)
        assert_refused(try_to_open(setups[i][0]), HTTP_BAD_REQUEST, setups[i][1]);
    open_game("{'mode': 'local', 'name': 'éééééééééééééééééééééééé', 'fen': null}");
    assert_refused(call("/move", &white, "{'move': 'e4'}"), HTTP_BAD_REQUEST, "'ply'");
    assert_refused(call("/resign", &white, NULL), HTTP_METHOD_NOT_ALLOWED, "POST");
    assert_refused(call("/pgn", &white, "{}"), HTTP_METHOD_NOT_ALLOWED, "GET");
    assert_refused(call("/undo", &white, "{}"), HTTP_NOT_FOUND, "no such");
    assert_refused(call("0", &white, NULL), HTTP_NOT_FOUND, "no such");
    stop();
}
END_TEST

/* Mostly moves, so that games get somewhere, and some with a damaged body. */
static void send_random_action(Random *random)
{
    static const char *const routes[] = {"/offer-draw",    "/decline-draw",    "/claim-draw",
                                         "/offer-rematch", "/decline-rematch", "/join",
                                         "/take-back",     "/claim-win"};
    const Text *token = random_below(random, 2) ? &white : &black;
    int ply = plies();
    cJSON *legal = cJSON_GetObjectItem(answer, "legal");
    cJSON *move = cJSON_GetArrayItem(legal, random_below(random, cJSON_GetArraySize(legal)));
    Text body;
    int size = snprintf(body.text, sizeof body.text, "{\"move\":\"%.5s\",\"ply\":%d}",
                        move ? move->valuestring : "e4", ply);

    now_ms += random_below(random, 1500);
    if (random_below(random, 5) == 0)
        body.text[random_below(random, size)] = (char)random_next(random);
    if (random_below(random, 6) == 0)
        call(routes[random_below(random, LENGTH(routes))], token, "{}");
    else
        free(send_bytes("/move", token, body.text, (size_t)size).body);
}

START_TEST(whatever_was_done_a_restart_gives_the_same_state)
{
    Random random = {5};
    int total_plies = 0;

    start("random");
    for (int game = 0; game < 12; game++) {
        open_game(game % 2 ? "{'mode': 'online'}" : "{'mode': 'online', 'clock': '1+0.3'}");
        for (int i = 0; i < 200; i++)
            send_random_action(&random);
        total_plies += plies();

        cJSON *before = cJSON_Duplicate(answer, true);

        stop();
        start("random");
        look();
        cJSON_DeleteItemFromObject(before, "claim_win_in_ms"); /* That wait begins anew. */
        cJSON_DeleteItemFromObject(answer, "claim_win_in_ms");
        ck_assert(cJSON_Compare(before, answer, true));
        cJSON_Delete(before);
    }
    ck_assert_int_gt(total_plies, 200);
    stop();
}
END_TEST

TEST_MAIN(only_the_seat_whose_turn_it_is_moves, a_move_sent_twice_is_played_once,
          clocks_start_after_two_plies_gain_the_increment_and_fall_on_time,
          nobody_pays_for_the_time_that_the_server_was_down,
          a_draw_offer_stands_until_the_opponent_answers_or_moves,
          draws_are_claimed_only_when_due_and_forced_later,
          a_rematch_needs_both_and_exchanges_the_colours,
          the_engine_takes_a_draw_only_when_it_is_not_better,
          captures_and_points_follow_en_passant_and_promotion, a_name_stays_text_in_the_pgn,
          bad_requests_are_told_why, whatever_was_done_a_restart_gives_the_same_state)
