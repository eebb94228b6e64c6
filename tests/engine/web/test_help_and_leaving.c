/* Hints, take-backs, aborts, players who leave, and clocks that must stand still. */
#include "tests/engine/web/api_client.h"

#include <signal.h>
#include <sys/resource.h>

START_TEST(a_hint_is_for_the_player_to_move_against_the_engine)
{
    start("hint");
    open_game("{'mode': 'engine', 'level': 1, 'fen': '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1'}");
    assert_refused(call("/hint", &nobody, "{}"), HTTP_FORBIDDEN, "no seat");
    act("/hint", &white);
    assert_field("move", "a1a8");
    assert_field("san", "Ra8#");
    ck_assert_int_eq(plies(), 0);
    play("Ra2");
    assert_refused(call("/hint", &white, "{}"), HTTP_CONFLICT, "not your turn");
    act("/resign", &white);
    assert_refused(call("/hint", &white, "{}"), HTTP_CONFLICT, "over");

    for (int i = 0; i < 2; i++) {
        open_game(i ? "{'mode': 'online'}" : "{'mode': 'local'}");
        play("e4 e5");
        assert_refused(call("/hint", &white, "{}"), HTTP_CONFLICT, "between people");
        assert_refused(call("/take-back", &white, "{}"), HTTP_CONFLICT, "between people");
    }
    stop();
}
END_TEST

START_TEST(a_take_back_returns_to_the_players_last_turn)
{
    start("back");
    open_game("{'mode': 'engine', 'level': 1, 'clock': '1+5', 'color': 'black'}");
    await_engine();
    assert_refused(call("/take-back", &black, "{}"), HTTP_CONFLICT, "no move");
    play("Nf6");
    await_engine();
    now_ms += 2000;
    play("Nc6");
    await_engine();
    act("/take-back", &black);
    assert_field("clock black_ms", "58000");
    assert_field("clock running", "black");
    ck_assert_int_eq(plies(), 3);

    /* While the engine thinks. Its answer to the old move must not arrive. */
    play("Na6");
    act("/take-back", &black);
    await_engine();
    ck_assert_int_eq(plies(), 3);
    act("/take-back", &black);
    assert_field("clock running", "null");
    stop();
    start("back");
    ck_assert_int_eq(plies(), 1);
    stop();
}
END_TEST

START_TEST(a_game_can_be_aborted_until_both_have_moved)
{
    start("abort");
    ck_assert_int_eq(try_to_open("{'mode': 'online'}"), HTTP_CREATED);

    Text invitation = field("invitation");

    id = field("id");
    white = field("token");
    assert_refused(call("/abort", &nobody, "{}"), HTTP_FORBIDDEN, "no seat");
    act("/abort", &white);
    assert_refused(join(invitation), HTTP_CONFLICT, "aborted");
    assert_refused(call("/offer-rematch", &white, "{}"), HTTP_CONFLICT, "nobody joined");

    open_game("{'mode': 'online'}");
    play("e4 e5");
    assert_refused(call("/abort", &white, "{}"), HTTP_CONFLICT, "too late");

    open_game("{'mode': 'online'}");
    play("e4");
    act("/abort", &black);
    stop();
    start("abort");
    look();
    assert_field("ending", "aborted");
    assert_field("result", "*");
    assert_field("legal", "[]");
    assert_refused(try_move(&black, word_of("e5"), 1), HTTP_CONFLICT, "aborted");
    stop();
}
END_TEST

START_TEST(a_game_is_claimed_only_from_someone_long_away_on_their_turn)
{
    start("claim");
    open_game("{'mode': 'online', 'clock': '60'}");
    play("e4 e5");
    now_ms += 2 * CLAIM_WAIT_MS;
    assert_refused(call("/claim-win", &white, "{}"), HTTP_CONFLICT, "away");
    play("Nf3");
    assert_field("claim_win_in_ms", "120000");
    now_ms += CLAIM_WAIT_MS - 1;
    assert_refused(call("/claim-win", &white, "{}"), HTTP_CONFLICT, "away");

    ck_assert_int_eq(call("/poll", &black, NULL), HTTP_OK);
    assert_field("claim_win_in_ms", "null");
    now_ms += POLL_PRESENCE_MS + 1;
    api_update(&api, now_ms);
    assert_refused(call("/claim-win", &white, "{}"), HTTP_CONFLICT, "away");
    now_ms += CLAIM_WAIT_MS;
    act("/claim-win", &white);
    assert_field("result", "1-0");
    assert_field("ending", "forfeit");

    open_game("{'mode': 'online', 'fen': '4k3/8/8/8/8/8/8/3QK3 w - - 0 1'}");
    play("Qd2 Ke7");
    now_ms += CLAIM_WAIT_MS;
    act("/claim-win", &black);
    assert_field("result", "1/2-1/2");
    stop();
}
END_TEST

static void limit_file_size(rlim_t bytes)
{
    struct rlimit limit;

    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

/* Check writes to a file as well, so nothing is asserted while the limit holds. */
static HttpStatus move_on_a_full_disk(const char *body, int seconds)
{
    limit_file_size(1);

    HttpResponse response = send_bytes("/move", &white, body, strlen(body));

    for (int i = 0; i < seconds; i++)
        api_update(&api, now_ms += 1000);
    limit_file_size(RLIM_INFINITY);
    free(response.body);
    return response.status;
}

START_TEST(a_clock_stands_still_while_moves_cannot_be_stored)
{
    start("full");
    open_game("{'mode': 'online', 'clock': '1'}");
    play("e4 e5");
    now_ms += 5000;
    ck_assert_int_eq(move_on_a_full_disk("{\"move\": \"Nf3\", \"ply\": 2}", 300), HTTP_UNAVAILABLE);
    assert_refused(call("/claim-win", &black, "{}"), HTTP_CONFLICT, "away");
    play("Nf3");
    assert_field("clock white_ms", "55000");

    /* If the move is not sent again, the clock restarts by itself. */
    play("Nc6");
    ck_assert_int_eq(move_on_a_full_disk("{\"move\": \"d4\", \"ply\": 4}", 1), HTTP_UNAVAILABLE);
    api_update(&api, now_ms += 3000);
    look();
    assert_field("clock white_ms", "55000");
    assert_field("clock running", "white");
    stop();
}
END_TEST

START_TEST(the_engine_pays_nothing_while_it_waits_for_a_thread)
{
    start("queue");
    open_game("{'mode': 'engine', 'level': 1, 'clock': '1'}");
    play("e4");
    await_engine();

    Text waiting = id, token = white;

    /* The only thread is taken until this game's move is collected. */
    open_game("{'mode': 'engine', 'level': 1, 'color': 'black'}");
    id = waiting;
    white = token;
    play("Nf3");
    now_ms += 100000;
    await_engine();
    assert_field("clock black_ms", "60000");
    assert_field("clock running", "black");
    await_engine();
    ck_assert_int_eq(plies(), 4);
    stop();
}
END_TEST

START_TEST(a_list_of_games_sets_no_clock_going)
{
    Text body;

    start("list");
    open_game("{'mode': 'online', 'clock': '1'}");
    play("e4 e5");
    stop();
    start("list");
    snprintf(body.text, sizeof body.text, "{'seats': {'000000000000': '', '%.20s': '%.40s'}}",
             id.text, black.text);
    ck_assert_int_eq(call("/api/game-list", &nobody, body.text), HTTP_OK);
    assert_field("games 0 you", "[\"black\"]");
    assert_field("games 1", "missing");
    now_ms += 100000;
    look();
    assert_field("clock white_ms", "60000");
    stop();
}
END_TEST

TEST_MAIN(a_hint_is_for_the_player_to_move_against_the_engine,
          a_take_back_returns_to_the_players_last_turn, a_game_can_be_aborted_until_both_have_moved,
          a_game_is_claimed_only_from_someone_long_away_on_their_turn,
          a_clock_stands_still_while_moves_cannot_be_stored,
          the_engine_pays_nothing_while_it_waits_for_a_thread, a_list_of_games_sets_no_clock_going)
