#include "board/base/thread.h"

#include <assert.h>

enum { STACK_BYTES = 8 << 20 };

typedef struct Task {
    void (*work)(void *context, int index);
    void *context;
    pthread_t thread;
    int index;
    bool started;
} Task;

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;

    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);

    bool started = pthread_create(thread, &attributes, run, argument) == 0;

    pthread_attr_destroy(&attributes);
    return started;
}

static void *run_task(void *argument)
{
    Task *task = argument;

    task->work(task->context, task->index);
    return NULL;
}

void thread_run_all(int count, void (*work)(void *context, int index), void *context)
{
    Task tasks[MAX_THREADS];

    assert(count >= 1 && count <= MAX_THREADS);
    for (int i = 1; i < count; i++) {
        tasks[i] = (Task){.work = work, .context = context, .index = i};
        tasks[i].started = thread_start(&tasks[i].thread, run_task, &tasks[i]);
    }
    work(context, 0);
    for (int i = 1; i < count; i++) {
        if (tasks[i].started)
            pthread_join(tasks[i].thread, NULL);
        else
            work(context, i);
    }
}
