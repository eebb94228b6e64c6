#include "board/base/process.h"

#include <stdlib.h>

#include "board/base/bsd.h"
#include "board/base/clock.h"
#include "board/base/file.h"
#include "board/base/text.h"

/* Copies one word without its quotes, and returns the end of the copy; NULL if one stays open. */
static char *copy_word(char *out, const char **cursor)
{
    char quote = '\0';

    for (; **cursor && (quote || !text_is_space(**cursor)); (*cursor)++) {
        char c = **cursor;

        if (c == quote)
            quote = '\0';
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
        else
            *out++ = c;
    }
    *out++ = '\0';
    return quote ? NULL : out;
}

bool process_split_command(CommandWords *out, const char *command, Error *error)
{
    char *end = out->text;
    int count = 0;

    if (strlen(command) >= sizeof out->text)
        return error_set(error, "the command is longer than %d bytes", MAX_COMMAND_BYTES - 1);
    while (*(command = text_skip_spaces(command))) {
        if (count == MAX_COMMAND_WORDS)
            return error_set(error, "the command has more than %d words", MAX_COMMAND_WORDS);
        out->words[count++] = end;
        end = copy_word(end, &command);
        if (!end)
            return error_set(error, "the command has a quote that is never closed");
    }
    if (count == 0)
        return error_set(error, "the command is empty");
    out->words[count] = NULL;
    return true;
}

static int64_t deadline_after(int64_t timeout_ms)
{
    return timeout_ms < 0 ? INT64_MAX : clock_now_ms() + int64_min(timeout_ms, INT64_MAX / 2);
}

#ifdef _WIN32
#include <windows.h>

enum { PIPE_BYTES = 1 << 16, WRITE_STEP = 512 };

struct Process {
    HANDLE program, input, output;
};

/* Windows hands a program one line, which its C library splits again by these rules. */
static char *quote_word(char *out, const char *word)
{
    int backslashes = 0;

    *out++ = '"';
    for (;; word++) {
        if (*word == '"' || !*word) {
            for (backslashes += *word == '"'; backslashes > 0; backslashes--)
                *out++ = '\\';
        }
        if (!*word)
            break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        *out++ = *word;
    }
    *out++ = '"';
    *out++ = ' ';
    return out;
}

static void close_handle(HANDLE handle)
{
    if (handle)
        CloseHandle(handle);
}

static bool spawn(Process *process, char *const *words, Error *error)
{
    char line[2 * MAX_COMMAND_BYTES + 3 * MAX_COMMAND_WORDS];
    char *end = line;
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started = {0};
    DWORD never_blocks = PIPE_NOWAIT;

    for (int i = 0; words[i]; i++)
        end = quote_word(end, words[i]);
    *end = '\0';

    bool runs = CreatePipe(&start.hStdInput, &process->input, NULL, PIPE_BYTES) &&
                CreatePipe(&process->output, &start.hStdOutput, NULL, PIPE_BYTES) &&
                SetHandleInformation(start.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                SetHandleInformation(start.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_NEW_PROCESS_GROUP, NULL, NULL,
                               &start, &started);

    if (runs) {
        SetNamedPipeHandleState(process->input, &never_blocks, NULL, NULL);
    } else {
        error_set(error, "cannot start '%.200s': Windows error %lu", words[0], GetLastError());
        close_handle(process->input);
        close_handle(process->output);
    }
    close_handle(start.hStdInput);
    close_handle(start.hStdOutput);
    close_handle(started.hThread);
    process->program = started.hProcess;
    return runs;
}

/* An unnamed pipe cannot be waited on, so both directions look again every millisecond. */
PipeStatus process_read(Process *process, char *buffer, size_t room, size_t *count,
                        int64_t timeout_ms)
{
    for (int64_t deadline_ms = deadline_after(timeout_ms);; Sleep(1)) {
        bool ended = WaitForSingleObject(process->program, 0) == WAIT_OBJECT_0;
        DWORD size = 0;

        if (!PeekNamedPipe(process->output, NULL, 0, NULL, &size, NULL) || (ended && size == 0))
            return PIPE_CLOSED;
        if (size > 0) {
            bool arrived =
                ReadFile(process->output, buffer, size < room ? size : (DWORD)room, &size, NULL);

            *count = size;
            return arrived ? PIPE_OK : PIPE_CLOSED;
        }
        if (clock_now_ms() >= deadline_ms)
            return PIPE_TIMED_OUT;
    }
}

PipeStatus process_write(Process *process, const char *bytes, size_t size, int64_t timeout_ms)
{
    for (int64_t deadline_ms = deadline_after(timeout_ms); size > 0;) {
        DWORD written = 0;

        if (!WriteFile(process->input, bytes, size < WRITE_STEP ? (DWORD)size : WRITE_STEP,
                       &written, NULL))
            return PIPE_CLOSED;
        if (written == 0 && clock_now_ms() >= deadline_ms)
            return PIPE_TIMED_OUT;
        if (written == 0)
            Sleep(1);
        bytes += written;
        size -= written;
    }
    return PIPE_OK;
}

static void finish(Process *process, int64_t grace_ms)
{
    CloseHandle(process->input);
    if (WaitForSingleObject(process->program, (DWORD)grace_ms) != WAIT_OBJECT_0)
        TerminateProcess(process->program, 1);
    CloseHandle(process->output);
    CloseHandle(process->program);
}

#else
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIDE, WRITE_SIDE, LOOK_EVERY_MS = 500 };

struct Process {
    pid_t id;
    int input, output;
};

/* Returns 0 or an errno. The program leads a group of its own, with no signal blocked. */
static int spawn_on(pid_t *id, char *const *words, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;

    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    int failure = posix_spawnp(id, words[0], &actions, &attributes, words, environ);

    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void close_if_open(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

static bool spawn(Process *process, char *const *words, Error *error)
{
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    int failure = pipe2(input, O_CLOEXEC) || pipe2(output, O_CLOEXEC)
                      ? errno
                      : spawn_on(&process->id, words, input[READ_SIDE], output[WRITE_SIDE]);

    close_if_open(input[READ_SIDE]);
    close_if_open(output[WRITE_SIDE]);
    process->input = input[WRITE_SIDE];
    process->output = output[READ_SIDE];
    if (failure) {
        close_if_open(process->input);
        close_if_open(process->output);
        return error_set(error, "cannot start '%.200s': %s", words[0], strerror(failure));
    }
    fcntl(process->input, F_SETFL, O_NONBLOCK);
    return true;
}

/* It is not reaped here, so its number cannot pass to another process before finish(). */
static bool has_ended(const Process *process)
{
    siginfo_t status = {0};

    return waitid(P_PID, (id_t)process->id, &status, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           status.si_pid != 0;
}

/* A child of the program may keep the pipes open after its death, so that is watched too. */
static PipeStatus await(const Process *process, struct pollfd wanted, int64_t deadline_ms)
{
    for (;;) {
        int64_t left_ms = int64_max(deadline_ms - clock_now_ms(), 0);

        if (poll(&wanted, 1, (int)int64_min(left_ms, LOOK_EVERY_MS)) > 0)
            return PIPE_OK;
        if (has_ended(process))
            return poll(&wanted, 1, 0) > 0 ? PIPE_OK : PIPE_CLOSED;
        if (clock_now_ms() >= deadline_ms)
            return PIPE_TIMED_OUT;
    }
}

PipeStatus process_read(Process *process, char *buffer, size_t room, size_t *count,
                        int64_t timeout_ms)
{
    PipeStatus status =
        await(process, (struct pollfd){process->output, POLLIN, 0}, deadline_after(timeout_ms));
    ssize_t size = status == PIPE_OK ? read(process->output, buffer, room) : 0;

    *count = size > 0 ? (size_t)size : 0;
    return status == PIPE_OK && size <= 0 ? PIPE_CLOSED : status;
}

/* SIGPIPE is held back and swallowed on this thread alone; the program's own handling stays. */
static ssize_t write_without_signal(int descriptor, const char *bytes, size_t size)
{
    sigset_t broken_pipe;
    sigset_t before;

    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);

    ssize_t written = write(descriptor, bytes, size);
    bool must_wait = written < 0 && (errno == EAGAIN || errno == EINTR);

    sigtimedwait(&broken_pipe, NULL, &(struct timespec){0, 0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return must_wait ? 0 : written;
}

PipeStatus process_write(Process *process, const char *bytes, size_t size, int64_t timeout_ms)
{
    for (int64_t deadline_ms = deadline_after(timeout_ms); size > 0;) {
        PipeStatus status =
            await(process, (struct pollfd){process->input, POLLOUT, 0}, deadline_ms);

        if (status != PIPE_OK)
            return status;

        ssize_t written = write_without_signal(process->input, bytes, size);

        if (written < 0)
            return PIPE_CLOSED;
        bytes += written;
        size -= (size_t)written;
    }
    return PIPE_OK;
}

static void finish(Process *process, int64_t grace_ms)
{
    int64_t deadline_ms = deadline_after(grace_ms);

    close(process->input);
    while (!has_ended(process) && clock_now_ms() < deadline_ms)
        clock_sleep_ms(2);
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL); /* It may have left its group. */
    close(process->output);
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR)
        continue;
}
#endif

Process *process_start(const char *command, Error *error)
{
    CommandWords split = {.words = {split.text}};
    bool is_one_path = strpbrk(command, "/\\") && file_exists(command) &&
                       strlcpy(split.text, command, sizeof split.text) < sizeof split.text;

    if (!is_one_path && !process_split_command(&split, command, error))
        return NULL;

    Process *process = calloc(1, sizeof *process);

    if (process ? spawn(process, split.words, error) : error_set(error, "out of memory"))
        return process;
    free(process);
    return NULL;
}

void process_destroy(Process *process, int64_t grace_ms)
{
    if (process)
        finish(process, grace_ms);
    free(process);
}
