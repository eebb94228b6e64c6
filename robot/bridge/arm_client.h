/* A bridge's end of the channel to the arm: it gives jobs, and holds `bestmove` until they are
 * done. */
#pragma once

#include "board/base/thread.h"
#include "robot/bridge/arm_channel.h"
#include "uci/output.h"

enum { MAX_HELD_LINES = 64 };

typedef struct HeldLine {
    char text[128];
    int job;             /* Whose end it waits for; 0 for none. */
    bool is_hasty;       /* It waits only until the job is queued. */
    int64_t deadline_ms; /* It goes out then at the latest. */
} HeldLine;

/* Any thread may call. */
typedef struct ArmClient {
    int channel;
    const UciOutput *output; /* Also gets the arm's news, as `info string robot: ...`. */
    pthread_t thread;
    atomic_bool has_ended;

    pthread_mutex_t lock;
    int last_job, last_queued, last_done, farewell;
    bool is_held;
    HeldLine lines[MAX_HELD_LINES];
    int line_count;
} ArmClient;

bool arm_client_start(ArmClient *client, int channel, const UciOutput *output, Error *error);

/* Waits for the jobs, or halts the arm after Ctrl-C. False if it was left holding. */
bool arm_client_finish(ArmClient *client);

/* Returns the job's id. */
int arm_client_submit(ArmClient *client, Message *job);

/* Lines go out in the order given. */
void arm_client_hold_line(ArmClient *client, HeldLine line);

/* The client wants its answers now, while the arm carries on. */
void arm_client_release_lines(ArmClient *client);
