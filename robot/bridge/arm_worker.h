/*
 * The thread that works the arm. It keeps the table in step with the games that it is shown, one
 * job after another, and waits for a person where it must. One other thread may call.
 */
#pragma once

#include "robot/bridge/arm_channel.h"

typedef struct ArmWorker ArmWorker;

enum { EVERY_CLIENT = -1 };

/* How it sends NEWS and DONE, from its own thread. */
typedef void WorkerOutput(void *context, int client, const Message *message);

ArmWorker *arm_worker_create(Robot *robot, WorkerOutput *output, void *context, Error *error);

/* Withdraws any request, and finishes the jobs that are waiting. */
void arm_worker_destroy(ArmWorker *self);

void arm_worker_submit(ArmWorker *self, int client, const Message *message);
bool arm_worker_is_idle(ArmWorker *self);

/* No job that has been given so far will wait for a person. */
void arm_worker_withdraw_requests(ArmWorker *self);

/* What a person is to do, also to go on after a fault. */
Message arm_worker_request(ArmWorker *self);

/* False if that request is no longer open. */
bool arm_worker_confirm(ArmWorker *self, int request_id);
