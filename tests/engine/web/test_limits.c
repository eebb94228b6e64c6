#include "tests/support/support.h"

#include <arpa/inet.h>

#include "board/movegen.h"
#include "board/notation/coordinates.h"
#include "engine/web/guard.h"
#include "engine/web/rate.h"
#include "engine/web/store.h"

static bool admits(const char *method, const char *host, const char *origin)
{
    Request request = {.method = method,
                       .host = host,
                       .origin = origin,
                       .content_type = "application/json; charset=utf-8"};
    Refusal refusal;

    return guard_admits(&request, &(TextList){{"chess.example"}, 1}, &refusal);
}

START_TEST(a_request_must_name_this_server)
{
    static const char *const ours[] = {"localhost:8080", "LOCALHOST",  "127.0.0.1:1",
                                       "192.0.2.7",      "[::1]:8080", "Chess.Example"};
    static const char *const others[] = {
        NULL,     "", "localhost.example", "127.0.0.1.example", "[example]", "chess.example.net",
        "example"};

    for (int i = 0; i < LENGTH(ours); i++)
        ck_assert_msg(admits("GET", ours[i], NULL), "%s", ours[i]);
    for (int i = 0; i < LENGTH(others); i++)
        ck_assert_msg(!admits("GET", others[i], NULL), "%d", i);
}
END_TEST

START_TEST(a_change_must_come_from_the_same_host_and_port)
{
    ck_assert(admits("POST", "localhost:8080", "http://localhost:8080"));
    ck_assert(admits("POST", "localhost:8080", NULL));
    ck_assert(!admits("POST", "localhost:8080", "http://localhost:8081"));
    ck_assert(!admits("POST", "localhost", "http://localhost.example"));
    ck_assert(!admits("POST", "localhost:8080", "null"));
}
END_TEST

static int allowed(RateLimit *limit, const char *address, int64_t now_us)
{
    struct sockaddr_in6 client = {.sin6_family = AF_INET6};
    int count = 0;

    ck_assert_int_eq(inet_pton(AF_INET6, address, &client.sin6_addr), 1);
    while (count < 1000 && rate_limit_allows(limit, (struct sockaddr *)&client, 1, now_us))
        count++;
    return count;
}

START_TEST(each_client_has_a_burst_and_then_a_steady_rate)
{
    static RateLimit limit;

    rate_limit_init(&limit, 50, 1);
    ck_assert_int_eq(allowed(&limit, "::ffff:192.0.2.1", 0), 300);
    ck_assert_int_eq(allowed(&limit, "::ffff:192.0.2.2", 0), 300);
    ck_assert_int_eq(allowed(&limit, "::ffff:192.0.2.1", 1000000), 50);
    ck_assert_int_eq(allowed(&limit, "::ffff:192.0.2.1", 1000000000), 300);
    ck_assert_int_eq(allowed(&limit, "2001:db8::1", 0), 300);
    ck_assert_int_eq(allowed(&limit, "2001:db8::2", 0), 0);
}
END_TEST

/* Captures nothing, and moves a pawn just often enough to stay clear of seventy-five moves. */
static Move prolonging_move(Game *game, Random *random)
{
    for (;;) {
        Position position = *game_position(game);
        Move move = random_legal_move(&position, random);
        bool by_pawn = piece_type(piece_at(&position, move_from(move))) == PAWN;

        ck_assert(game_play(game, move, NULL));

        bool goes_on = game_result(game) == RESULT_NONE && !game_position(game)->checkers;

        game_undo(game);
        if (goes_on && !move_is_capture(&position, move) &&
            (!by_pawn || position.halfmove_clock > 120) &&
            (by_pawn || position.halfmove_clock < 130 || random_below(random, 100) == 0))
            return move;
    }
}

START_TEST(the_longest_game_is_drawn_and_can_be_stored)
{
    Setup setup = {.mode = MODE_LOCAL, .start = position_from(START_FEN)};
    Store *store = store_create(scratch_path("long").text, 1, NULL);
    Random random = {3};
    Sitting sitting, loaded;
    Refusal refusal;

    ck_assert(sitting_init(&sitting, &setup, &refusal));
    while (!sitting_is_over(&sitting)) {
        Order order = {.verb = VERB_MOVE, .ply = game_plies(sitting.game)};
        MoveText move = coordinates_format(prolonging_move(sitting.game, &random), false);

        memcpy(order.move, move.text, sizeof move.text);
        ck_assert(sitting_obey(&sitting, &order, &sitting.seats[WHITE].token, 0, &refusal));
    }
    ck_assert(store_add(store, &sitting, 0, &refusal));
    ck_assert(store_load(store, &sitting.id, &loaded, &refusal));
    ck_assert_int_eq(game_plies(loaded.game), 2000);
    ck_assert_int_eq(game_ending(loaded.game), ENDING_ADJUDICATION);
    sitting_release(&sitting);
    sitting_release(&loaded);
    store_destroy(store);
}
END_TEST

TEST_MAIN(a_request_must_name_this_server, a_change_must_come_from_the_same_host_and_port,
          each_client_has_a_burst_and_then_a_steady_rate,
          the_longest_game_is_drawn_and_can_be_stored)
