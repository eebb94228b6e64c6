#include "board/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/base/bsd.h"
#include "board/base/memory.h"

#ifdef _WIN32
#include <io.h>
#include <windows.h>

/* In text mode Windows would end the input at a Ctrl-Z, and damage binary output. */
AT_START_UP static void prepare_standard_streams(void)
{
    if (!file_is_terminal(stdin))
        _setmode(fileno(stdin), _O_BINARY);
    if (file_is_terminal(stdout))
        SetConsoleOutputCP(CP_UTF8);
    else
        _setmode(fileno(stdout), _O_BINARY);
}

static bool lock(FILE *file)
{
    OVERLAPPED far_past_the_end = {.OffsetHigh = 0x7FFFFFFF};

    return LockFileEx((HANDLE)_get_osfhandle(fileno(file)),
                      LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &far_past_the_end);
}

static bool reach_disk(FILE *file)
{
    return _commit(fileno(file)) == 0;
}

static bool replace(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

static void follow_links(char path[PATH_SIZE])
{
    (void)path;
}

#else
#include <signal.h>
#include <sys/file.h>

/* A write past the user's limit on file size then fails like any other, and is cleaned up after. */
AT_START_UP static void survive_the_file_size_limit(void)
{
    signal(SIGXFSZ, SIG_IGN);
}

/* Some network file systems have no locks; only a lock that someone else holds is a refusal. */
static bool lock(FILE *file)
{
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

static bool reach_disk(FILE *file)
{
    return fsync(fileno(file)) == 0;
}

static bool replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

static void follow_links(char path[PATH_SIZE])
{
    char *real = realpath(path, NULL);

    if (real && strlen(real) < PATH_SIZE)
        strlcpy(path, real, PATH_SIZE);
    free(real);
}
#endif

static bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *file_name(const char *path)
{
    return is_standard_stream(path) ? "standard input" : path;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_terminal(FILE *file)
{
    return isatty(fileno(file));
}

bool file_flush(FILE *file, const char *name, Error *error)
{
    bool flushed = fflush(file) == 0;

    if (flushed && !ferror(file))
        return true;

    /* A stream keeps no cause, and since the write errno may have been set by something else. */
    if (!flushed || errno == ENOSPC || errno == EFBIG || errno == EPIPE)
        return error_from_errno(error, name);
    return error_set(error, "%.300s: a write failed; is the disk full?", name);
}

FILE *file_open_input(const char *path, Error *error)
{
    struct stat status;

    if (is_standard_stream(path))
        return stdin;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        error_set(error, "%s: this is a folder, not a file", path);
        return NULL;
    }

    FILE *file = fopen(path, "rb");

    if (!file)
        error_from_errno(error, path);
    return file;
}

void file_close_input(FILE *file)
{
    if (file && file != stdin)
        fclose(file);
}

/* 0 for a pipe or a device, whose size shows only by reading. */
static uint64_t size_known_ahead(FILE *file)
{
    struct stat status;

    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size
                                                                        : 0;
}

static bool refuse_size(size_t limit, Error *error)
{
    return error_set(error, "larger than the limit of %zu bytes", limit);
}

static bool read_to_end(FILE *file, size_t limit, uint8_t **bytes, size_t *size, Error *error)
{
    enum { STEP = 1 << 16 };
    uint64_t expected = size_known_ahead(file);

    if (expected > limit)
        return refuse_size(limit, error);

    size_t capacity = (size_t)expected + STEP + 1;

    *bytes = malloc(capacity);
    for (size_t count = STEP; count == STEP;) {
        uint8_t *larger = memory_grow(*bytes, &capacity, *size + STEP + 1, 1);

        if (!larger)
            return error_set(error, "out of memory");
        *bytes = larger;
        count = fread(larger + *size, 1, STEP, file);
        *size += count;
        larger[*size] = 0;
        if (*size > limit)
            return refuse_size(limit, error);
    }
    return !ferror(file) || error_set(error, "%s", strerror(errno));
}

uint8_t *file_read_all(const char *path, size_t limit, size_t *size, Error *error)
{
    FILE *file = file_open_input(path, error);
    uint8_t *bytes = NULL;
    size_t count = 0;

    if (!file)
        return NULL;
    if (read_to_end(file, limit, &bytes, &count, error)) {
        *size = count;
    } else {
        error_prefix(error, "%s", file_name(path));
        free(bytes);
        bytes = NULL;
    }
    file_close_input(file);
    return bytes;
}

FILE *file_open_log(const char *path, Error *error)
{
    struct stat status;

    if (is_standard_stream(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        error_set(error, "%s: this must be an ordinary file", path);
        return NULL;
    }

    FILE *file = fopen(path, "a+b");

    if (!file) {
        error_from_errno(error, path);
        return NULL;
    }
    if (!lock(file)) {
        error_set(error, "%s: another process is writing to it; give each its own file", path);
        fclose(file);
        return NULL;
    }
    rewind(file);
    return file;
}

bool new_file_open(NewFile *file, const char *path, Error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;

    file->temporary[0] = '\0';
    if (strlcpy(file->path, path, PATH_SIZE) >= PATH_SIZE)
        return error_set(error, "%.40s...: the path is too long", path);

    if (is_standard_stream(path)) {
        file->stream = stdout;
    } else if (exists && !S_ISREG(old.st_mode)) {
        file->stream = fopen(path, "wb");
    } else {
        follow_links(file->path);
        snprintf(file->temporary, sizeof file->temporary, "%s.%ld.tmp", file->path, (long)getpid());
        remove(file->temporary);
        file->stream = fopen(file->temporary, "wb");
        if (file->stream && exists)
            chmod(file->temporary, old.st_mode & 0777);
    }
    return file->stream || error_from_errno(error, path);
}

bool new_file_commit(NewFile *file, Error *error)
{
    bool beside = file->temporary[0];

    if (!file_flush(file->stream, file->path, error)) {
        new_file_abandon(file);
        return false;
    }

    bool written = !beside || reach_disk(file->stream);

    if (file->stream != stdout)
        written = fclose(file->stream) == 0 && written;
    file->stream = NULL;
    if (written && (!beside || replace(file->temporary, file->path)))
        return true;

    error_from_errno(error, file->path);
    if (beside)
        remove(file->temporary);
    return false;
}

void new_file_abandon(NewFile *file)
{
    if (file->stream != stdout)
        fclose(file->stream);
    file->stream = NULL;
    if (file->temporary[0])
        remove(file->temporary);
}

bool file_write_all(const char *path, const void *bytes, size_t size, Error *error)
{
    NewFile file;

    if (!new_file_open(&file, path, error))
        return false;
    fwrite(bytes, 1, size, file.stream);
    return new_file_commit(&file, error);
}
