#include "tests/support/support.h"

#include <arpa/inet.h>

#include "engine/http/guard.h"
#include "engine/http/rate_limit.h"

static bool admits(const char *method, const char *host, const char *origin)
{
    HttpRequest request = {.method = method,
                           .host = host,
                           .origin = origin,
                           .content_type = "application/json; charset=utf-8"};
    HttpError error;

    return guard_allows(&request, &(TextList){{"chess.example"}, 1}, &error);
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
    ck_assert(!admits("POST", "localhost:80", "http://localhost:8080"));

    /* A proxy has dropped the port. */
    ck_assert(admits("POST", "chess.example", "https://chess.example:8443"));
    ck_assert(admits("POST", "[::1]", "http://[::1]:8443"));
    ck_assert(!admits("POST", "chess.example", "https://chess.example.net:8443"));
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

TEST_MAIN(a_request_must_name_this_server, a_change_must_come_from_the_same_host_and_port,
          each_client_has_a_burst_and_then_a_steady_rate)
