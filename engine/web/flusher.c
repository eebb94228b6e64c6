#include "engine/web/flusher.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/base/thread.h"

struct Flusher {
    pthread_t thread;
    int file;
    int requests; /* An eventfd. */
    atomic_bool closing;
};

static void *run(void *context)
{
    Flusher *flusher = context;
    eventfd_t count;

    while (!flusher->closing) {
        if (eventfd_read(flusher->requests, &count) == 0)
            fdatasync(flusher->file);
    }
    return NULL;
}

static void release(Flusher *flusher)
{
    close(flusher->file);
    close(flusher->requests);
    free(flusher);
}

Flusher *flusher_create(const char *path, Error *error)
{
    Flusher *flusher = malloc(sizeof *flusher);

    if (!flusher) {
        error_set(error, "out of memory");
        return NULL;
    }
    *flusher =
        (Flusher){.requests = eventfd(0, EFD_CLOEXEC), .file = open(path, O_RDWR | O_CLOEXEC)};
    if (flusher->requests >= 0 && flusher->file >= 0 &&
        thread_start(&flusher->thread, run, flusher))
        return flusher;
    error_from_errno(error, path);
    release(flusher);
    return NULL;
}

void flusher_request(Flusher *flusher)
{
    eventfd_write(flusher->requests, 1);
}

void flusher_destroy(Flusher *flusher)
{
    if (!flusher)
        return;
    flusher->closing = true;
    flusher_request(flusher);
    pthread_join(flusher->thread, NULL);
    release(flusher);
}
