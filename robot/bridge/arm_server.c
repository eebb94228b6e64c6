#include "robot/bridge/arm_server.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "board/base/interrupt.h"
#include "board/base/thread.h"
#include "robot/bridge/arm_worker.h"

enum { MAX_CLIENTS = 8, POLL_INTERVAL_MS = 50 };

typedef struct Client {
    int channel; /* -1 if the place is free. */
    int number;  /* Never used twice, unlike the place. */
    bool is_bridge;
} Client;

typedef struct ArmServer {
    ArmWorker *worker;
    const char *identity;
    pthread_mutex_t lock; /* Over changes to the clients, whom the worker writes to. */
    Client clients[MAX_CLIENTS];
    int last_number;
} ArmServer;

/* A client that has stopped reading loses messages, so that the arm never waits for it. */
static void send_to(void *context, int number, const Message *message)
{
    ArmServer *server = context;

    pthread_mutex_lock(&server->lock);
    for (const Client *client = server->clients; client < server->clients + MAX_CLIENTS; client++) {
        if (client->channel >= 0 &&
            (number == EVERY_CLIENT ? client->is_bridge : number == client->number))
            channel_send(client->channel, message);
    }
    pthread_mutex_unlock(&server->lock);
}

static void set_client(ArmServer *server, Client *place, Client client)
{
    pthread_mutex_lock(&server->lock);
    *place = client;
    pthread_mutex_unlock(&server->lock);
}

static void add_client(ArmServer *server, int channel, bool is_bridge)
{
    const struct timeval patience = {.tv_sec = 1};

    for (Client *client = server->clients; client < server->clients + MAX_CLIENTS; client++) {
        if (client->channel < 0) {
            setsockopt(channel, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
            set_client(server, client, (Client){channel, ++server->last_number, is_bridge});
            return;
        }
    }
    close(channel);
}

static int count_bridges(const ArmServer *server)
{
    int count = 0;

    for (int i = 0; i < MAX_CLIENTS; i++)
        count += server->clients[i].channel >= 0 && server->clients[i].is_bridge;
    return count;
}

static Message join(ArmServer *server, Client *client, const char *identity)
{
    if (strcmp(identity, server->identity) != 0)
        return message_with_text(
            MESSAGE_FAILED, 0, "the port is in use by a bridge with another --profile or --state");
    set_client(server, client, (Client){client->channel, client->number, true});
    return (Message){.kind = MESSAGE_WELCOME};
}

static void serve(ArmServer *server, Client *client)
{
    Message message;
    int channel = client->channel;

    if (!channel_receive(channel, &message)) {
        set_client(server, client, (Client){.channel = -1});
        close(channel);
        return;
    }

    Message reply = {.kind = MESSAGE_QUEUED, .id = message.id};

    if (message.kind <= MESSAGE_LEAVE) {
        message.rules.has_two_engines = count_bridges(server) > 1;
        arm_worker_submit(server->worker, client->number, &message);
    } else if (message.kind == MESSAGE_JOIN) {
        reply = join(server, client, message.text);
    } else if (message.kind == MESSAGE_HALT && !interrupt_requested()) {
        raise(SIGINT);
    } else if (message.kind == MESSAGE_QUERY) {
        reply = arm_worker_request(server->worker);
    } else if (message.kind == MESSAGE_YES && !arm_worker_confirm(server->worker, message.id)) {
        reply = message_with_text(MESSAGE_FAILED, 0, "the arm is no longer asking that");
    }
    send_to(server, client->number, &reply);
}

static void poll_clients(ArmServer *server, int listener)
{
    struct pollfd ends[MAX_CLIENTS + 1] = {[MAX_CLIENTS] = {listener, POLLIN, 0}};

    for (int i = 0; i < MAX_CLIENTS; i++)
        ends[i] = (struct pollfd){server->clients[i].channel, POLLIN, 0};
    if (poll(ends, LENGTH(ends), POLL_INTERVAL_MS) <= 0)
        return;
    for (int i = 0; i < MAX_CLIENTS; i++) {
        if (ends[i].revents)
            serve(server, &server->clients[i]);
    }

    int channel = ends[MAX_CLIENTS].revents ? channel_accept(listener) : -1;

    if (channel >= 0)
        add_client(server, channel, false);
}

bool arm_server_run(Robot *robot, int first, int listener, const char *identity, Error *error)
{
    ArmServer server = {.identity = identity, .lock = PTHREAD_MUTEX_INITIALIZER};

    for (int i = 0; i < MAX_CLIENTS; i++)
        server.clients[i].channel = -1;
    add_client(&server, first, true);
    server.worker = arm_worker_create(robot, send_to, &server, error);
    if (!server.worker)
        return false;
    while (count_bridges(&server) > 0 || !arm_worker_is_idle(server.worker)) {
        poll_clients(&server, listener);
        if (count_bridges(&server) == 0)
            arm_worker_withdraw_requests(server.worker);
    }
    arm_worker_destroy(server.worker);
    return true;
}
