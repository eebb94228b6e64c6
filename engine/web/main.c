#include <signal.h>
#include <stdio.h>

#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/cpu.h"
#include "board/base/interrupt.h"
#include "board/base/thread.h"
#include "engine/web/api.h"
#include "engine/web/pages.h"

enum { MAX_DEFAULT_THREADS = 4 };

typedef struct Settings {
    const char *address, *database;
    int port, threads, max_games;
    HttpSettings server;
} Settings;

static void announce(const Listener *listener, const Settings *settings)
{
    printf("listening on %s\n", listener->url.text);
    fflush(stdout);
    fprintf(stderr, "Open %s in a browser. Games are kept in %s. Ctrl-C stops.\n%s\n",
            *listener->network_url.text ? listener->network_url.text : listener->url.text,
            settings->database,
            listener->on_loopback
                ? "Only this machine can connect; --bind 0.0.0.0 lets others on the network play."
                : "Other machines can connect, over plain HTTP.");
}

static HttpResponse handle(void *api, const HttpRequest *request)
{
    return api_handle(api, request, clock_now_ms());
}

static bool serve(const Settings *settings, Error *error)
{
    Listener listener;
    Api api;

    if (!listener_open(&listener, settings->address, settings->port, error) ||
        !api_init(&api, settings->database, settings->max_games, settings->threads, error))
        return false;

    HttpServer *server = http_server_create(&listener, &settings->server,
                                            (HttpSite){web_pages, handle, api_limits, &api}, error);
    bool started = server != NULL;

    if (started) {
        interrupt_catch();
        announce(&listener, settings);
    }
    while (started && !interrupt_requested()) {
        int64_t due_ms = api_update(&api, clock_now_ms());

        http_server_poll(server, job_queue_descriptor(api.queue), due_ms - clock_now_ms());
    }
    http_server_destroy(server);
    api_release(&api, clock_now_ms());
    return started;
}

static int run_web(CommandCall *call)
{
    Settings settings = {.address = "127.0.0.1",
                         .port = 8080,
                         .database = "torres-web.db",
                         .threads = int_clamp(cpu_count() - 1, 1, MAX_DEFAULT_THREADS),
                         .max_games = 10000,
                         .server = {.requests_per_second = 50, .connections = 256}};
    const Option options[] = {
        OPTION_INT("port", "N", &settings.port, 0, 65535, "(default 8080; 0 takes a free one)"),
        OPTION_TEXT("bind", "ADDRESS", &settings.address,
                    "(default 127.0.0.1; 0.0.0.0 serves the network)"),
        OPTION_TEXT("db", "FILE", &settings.database, "keeps the games (default torres-web.db)"),
        OPTION_LIST("host", "NAME", &settings.server.names,
                    "a name that browsers may call this server; repeatable"),
        OPTION_INT("threads", "N", &settings.threads, 1, MAX_THREADS,
                   "engine searches at once (default: all cores but one, up to 4)"),
        OPTION_INT("max-games", "N", &settings.max_games, 1, 10000000,
                   "games in the file (default 10000)"),
        OPTION_INT("rate", "N", &settings.server.requests_per_second, 1, 1000000,
                   "requests a second from one address (default 50)"),
        OPTION_INT("connections", "N", &settings.server.connections, 1, MAX_CONNECTIONS,
                   "open from one address (default 256)"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);

    /* A client that has gone, or a file at its size limit, is a failed write and no more. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return serve(&settings, &error) ? STATUS_OK : command_fail(call, &error);
}

int main(int argc, char **argv)
{
    static const Command command = {
        .summary = "Play chess in a browser: against Torres, at one screen, or online",
        .operands = "",
        .example = "torres-web --port 8080 --db games.db",
        .run = run_web,
    };

    return command_run_alone("torres-web", &command, argc, argv);
}
