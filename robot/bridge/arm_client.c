#include "robot/bridge/arm_client.h"

#include <poll.h>
#include <string.h>

#include "board/base/clock.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"

enum { POLL_INTERVAL_MS = 10 };

static bool is_due(const ArmClient *client, const HeldLine *line)
{
    return client->has_ended || client->line_count == MAX_HELD_LINES ||
           clock_now_ms() >= line->deadline_ms ||
           line->job <= (line->is_hasty ? client->last_queued : client->last_done);
}

/* The caller has the lock. */
static void write_due_lines(ArmClient *client)
{
    while (client->line_count > 0 && is_due(client, &client->lines[0])) {
        output_line(client->output, "%s", client->lines[0].text);
        memmove(client->lines, client->lines + 1, (size_t)--client->line_count * sizeof(HeldLine));
    }
}

/* Most clients hide an engine's strings, so a terminal gets them too. */
static void announce(const ArmClient *client, const char *news)
{
    output_line(client->output, "info string robot: %s", news);
    if (file_is_terminal(stderr) && !file_is_terminal(client->output->stream))
        fprintf(stderr, "torres-robot: %s\n", news);
}

static void take_message(ArmClient *client)
{
    Message message;

    if (!channel_receive(client->channel, &message)) {
        client->has_ended = client->is_held = true;
    } else if (message.kind == MESSAGE_NEWS) {
        announce(client, message.text);
    } else if (message.kind == MESSAGE_QUEUED) {
        client->last_queued = int_max(client->last_queued, message.id);
    } else if (message.kind == MESSAGE_DONE) {
        client->last_done = int_max(client->last_done, message.id);
        client->is_held = message.is_held;
    }
}

static void *listen_to_arm(void *context)
{
    ArmClient *client = context;
    struct pollfd news = {client->channel, POLLIN, 0};
    bool has_halted = false;

    while (!client->has_ended) {
        bool has_news = poll(&news, 1, POLL_INTERVAL_MS) > 0;

        if (interrupt_requested() && !has_halted)
            has_halted = channel_send(client->channel, &(Message){.kind = MESSAGE_HALT});
        pthread_mutex_lock(&client->lock);
        if (has_news)
            take_message(client);
        if (client->farewell && client->last_done >= client->farewell)
            client->has_ended = true;
        write_due_lines(client);
        pthread_mutex_unlock(&client->lock);
    }
    return NULL;
}

bool arm_client_start(ArmClient *client, int channel, const UciOutput *output, Error *error)
{
    *client = (ArmClient){.channel = channel, .output = output, .lock = PTHREAD_MUTEX_INITIALIZER};
    return thread_start(&client->thread, listen_to_arm, client) ||
           error_set(error, "the arm's thread could not be started");
}

bool arm_client_finish(ArmClient *client)
{
    int farewell = arm_client_submit(client, &(Message){.kind = MESSAGE_LEAVE});

    pthread_mutex_lock(&client->lock);
    client->farewell = farewell;
    pthread_mutex_unlock(&client->lock);
    pthread_join(client->thread, NULL);
    return !client->is_held;
}

int arm_client_submit(ArmClient *client, Message *job)
{
    pthread_mutex_lock(&client->lock);
    job->id = ++client->last_job;
    pthread_mutex_unlock(&client->lock);
    channel_send(client->channel, job);
    return job->id;
}

void arm_client_hold_line(ArmClient *client, HeldLine line)
{
    pthread_mutex_lock(&client->lock);
    client->lines[client->line_count++] = line;
    write_due_lines(client);
    pthread_mutex_unlock(&client->lock);
}

void arm_client_release_lines(ArmClient *client)
{
    pthread_mutex_lock(&client->lock);
    for (int i = 0; i < client->line_count; i++)
        client->lines[i].is_hasty = true;
    write_due_lines(client);
    pthread_mutex_unlock(&client->lock);
}
