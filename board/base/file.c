/* Without this, MinGW misjudges a file of over 2 GiB. */
#define _FILE_OFFSET_BITS 64 // NOLINT(bugprone-reserved-identifier)

#include "board/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/base/bsd.h"
#include "board/base/memory.h"

enum { MAX_WRITERS_OF_A_FILE = 16, KIND_PREFIX_BYTES = 1024 };

#ifdef _WIN32
#include <io.h>
#include <windows.h>

enum { OPEN_FLAGS = O_BINARY | O_NOINHERIT };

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

static bool cut_to(int descriptor, int64_t size)
{
    return _chsize_s(descriptor, size) == 0;
}

static bool reach_disk(FILE *file)
{
    return _commit(fileno(file)) == 0;
}

static void follow_links(char path[PATH_SIZE])
{
    (void)path;
}

static bool identify(const char *path, uint64_t identity[2])
{
    bool is_input = strcmp(path, "-") == 0;
    HANDLE file = is_input ? GetStdHandle(STD_INPUT_HANDLE)
                           : CreateFileA(path, 0, 0, NULL, OPEN_EXISTING, 0, NULL);
    BY_HANDLE_FILE_INFORMATION facts = {0};
    bool known = GetFileInformationByHandle(file, &facts);

    if (!is_input)
        CloseHandle(file);
    identity[0] = facts.dwVolumeSerialNumber;
    identity[1] = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
    return known;
}

/* Windows does not remove a file that is open. */
static void remove_if_abandoned(const char *path)
{
    remove(path);
}

static bool close_and_replace(FILE *file, const char *from, const char *to)
{
    if (fclose(file) != 0)
        return false;
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

#else
#include <signal.h>
#include <sys/file.h>

enum { OPEN_FLAGS = O_CLOEXEC };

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

static bool cut_to(int descriptor, int64_t size)
{
    return ftruncate(descriptor, size) == 0;
}

static bool reach_disk(FILE *file)
{
    return fsync(fileno(file)) == 0;
}

static bool identify(const char *path, uint64_t identity[2])
{
    struct stat status;

    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0)
        return false;
    identity[0] = status.st_dev;
    identity[1] = status.st_ino;
    return true;
}

/* A writer holds the lock on its temporary file for as long as it lives. */
static void remove_if_abandoned(const char *path)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);

    if (file < 0)
        return;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        remove(path);
    close(file);
}

/* Renames first, as closing gives up the lock. The bytes are on the disk already. */
static bool close_and_replace(FILE *file, const char *from, const char *to)
{
    bool replaced = rename(from, to) == 0;
    int cause = errno;

    fclose(file);
    errno = cause;
    return replaced;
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

bool file_is_same(const char *path, const char *other)
{
    uint64_t first[2];
    uint64_t second[2];

    return strcmp(path, other) == 0 || (identify(path, first) && identify(other, second) &&
                                        memcmp(first, second, sizeof first) == 0);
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

static bool is_of_kind(FILE *file, const FileKind *kind)
{
    char prefix[KIND_PREFIX_BYTES + 1] = "";

    if (kind->recognizes)
        return kind->recognizes(file);

    size_t count = fread(prefix, 1, KIND_PREFIX_BYTES, file);

    return count >= strlen(kind->start) && memcmp(prefix, kind->start, strlen(kind->start)) == 0 &&
           (!kind->mark || strstr(prefix, kind->mark));
}

bool file_may_replace(const char *path, const FileKind *kind, const char *const *inputs,
                      int input_count, Error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;

    if (is_standard_stream(path) || (exists && !S_ISREG(old.st_mode)))
        return true;
    for (int i = 0; i < input_count; i++) {
        if (inputs[i] && file_is_same(path, inputs[i]))
            return error_set(error, "%.300s: this is also an input, so it is not replaced", path);
    }
    if (!exists || old.st_size == 0)
        return true;

    FILE *file = fopen(path, "r+b"); /* A file that is write-protected stays, too. */

    if (!file)
        return error_from_errno(error, path);

    bool matches = is_of_kind(file, kind);

    fclose(file);
    return matches ||
           error_set(error, "%.300s: this is not %s, so it is not replaced; choose another name",
                     path, kind->name);
}

/* The names are few and fixed, so what a killed writer left is cleared by the next. */
static FILE *open_temporary(NewFile *file)
{
    for (int slot = 0; slot < MAX_WRITERS_OF_A_FILE; slot++) {
        snprintf(file->temporary, sizeof file->temporary, "%s.torres%d.tmp", file->path, slot);
        remove_if_abandoned(file->temporary);

        int descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | OPEN_FLAGS, 0666);

        if (descriptor < 0 && errno == EEXIST)
            continue;

        FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");

        if (!stream || lock(stream))
            return stream;
        fclose(stream);
    }
    return NULL;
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
        file->stream = open_temporary(file);
        if (file->stream && exists)
            chmod(file->temporary, old.st_mode & 0777);
    }
    return file->stream || error_from_errno(error, path);
}

bool new_file_commit(NewFile *file, Error *error)
{
    FILE *stream = file->stream;
    bool beside = file->temporary[0];

    if (!file_flush(stream, file->path, error) ||
        (beside && !reach_disk(stream) && !error_from_errno(error, file->path))) {
        new_file_abandon(file);
        return false;
    }
    file->stream = NULL;
    if (beside ? close_and_replace(stream, file->temporary, file->path)
               : stream == stdout || fclose(stream) == 0)
        return true;

    error_from_errno(error, file->path);
    if (beside)
        remove_if_abandoned(file->temporary);
    return false;
}

void new_file_abandon(NewFile *file)
{
    if (file->stream != stdout)
        fclose(file->stream);
    file->stream = NULL;
    if (file->temporary[0])
        remove_if_abandoned(file->temporary);
}

bool file_write_all(const char *path, const void *bytes, size_t size, Error *error)
{
    NewFile file;

    if (!new_file_open(&file, path, error))
        return false;
    fwrite(bytes, 1, size, file.stream);
    return new_file_commit(&file, error);
}

static bool write_tail(FILE *file, int64_t offset, const char *bytes, size_t size)
{
    int descriptor = fileno(file);

    if (!cut_to(descriptor, offset))
        return false;
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, bytes + done, (unsigned)(size - done));

        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

bool file_replace_tail(FILE *log, const char *old, size_t old_size, const char *bytes, size_t size)
{
    int64_t offset = lseek(fileno(log), 0, SEEK_END) - (int64_t)old_size;

    if (offset < 0)
        return false;
    if (write_tail(log, offset, bytes, size) && (old_size == 0 || reach_disk(log)))
        return true;

    int cause = errno;

    write_tail(log, offset, old, old_size);
    errno = cause;
    return false;
}
