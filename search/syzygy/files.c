#include "search/syzygy/files.h"

#include <sys/stat.h>

#include "board/base/bsd.h"
#include "board/base/clock.h"
#include "board/base/folder.h"
#include "board/base/memory.h"
#include "search/syzygy/checksum.h"

enum { VERIFYING_MS = 4000, MARK_BYTES = 4 };

typedef struct Listing {
    SyzygyFiles *files;
    const char *folder;
} Listing;

/* The length of "KRvKN" at the start of the name, or 0. */
static size_t material_length(const char *name)
{
    size_t white = name[0] == 'K' ? 1 + strspn(name + 1, "QRBNP") : 0;

    if (white == 0 || strncmp(name + white, "vK", 2) != 0)
        return 0;

    size_t length = white + 2 + strspn(name + white + 2, "QRBNP");

    return length > 3 && length <= TABLEBASE_MAX_PIECES + 1 ? length : 0;
}

static bool list_file(void *context, const char *name, int64_t size, Error *error)
{
    const Listing *listing = context;
    SyzygyFiles *files = listing->files;
    size_t length = material_length(name);
    SyzygyFile file = {.size = size, .is_wdl = strcmp(name + length, ".rtbw") == 0};

    if (length == 0 || (!file.is_wdl && strcmp(name + length, ".rtbz") != 0))
        return true;

    SyzygyFile *items = memory_grow(files->items, &files->capacity, files->count + 1, sizeof file);

    files->items = items ? items : files->items;
    if (!items || !(file.path = strdup(folder_path(listing->folder, name).text)))
        return error_set(error, "out of memory");
    memcpy(file.material, name, length);
    items[files->count++] = file;
    return true;
}

static bool starts_rightly(const SyzygyFile *table, Error *error)
{
    FILE *file = file_open_input(table->path, error);
    const char *mark = table->is_wdl ? "\x71\xE8\x23\x5D" : "\xD7\x66\x0C\xA5";
    char start[MARK_BYTES] = "";

    if (!file)
        return false;

    bool matches =
        fread(start, 1, MARK_BYTES, file) == MARK_BYTES && memcmp(start, mark, MARK_BYTES) == 0;

    file_close_input(file);
    return matches || error_set(error, "%s: not a Syzygy table", table->path);
}

static bool inspect(SyzygyFiles *files, const SyzygyFile *table, int64_t deadline_ms, Error *error)
{
    if (table->size < 64 || table->size % 64 != TABLE_CHECKSUM_BYTES)
        return error_set(error, "%s: the table is cut short or damaged; download it again",
                         table->path);
    if (!starts_rightly(table, error))
        return false;
    if (table->size > TABLE_CHECKSUM_MAX_FILE || clock_now_ms() > deadline_ms)
        return true;

    size_t size = 0;
    uint8_t *bytes = file_read_all(table->path, TABLE_CHECKSUM_MAX_FILE, &size, error);
    bool sound =
        bytes &&
        (syzygy_checksum_matches(bytes, size) ||
         error_set(error, "%s: the table is damaged, as its checksum is wrong; download it again",
                   table->path));

    free(bytes);
    files->verified += sound;
    return sound;
}

static int compare_piece_counts(const void *a, const void *b)
{
    return (int)strlen(((const SyzygyFile *)a)->material) -
           (int)strlen(((const SyzygyFile *)b)->material);
}

static bool list_folders(SyzygyFiles *files, const char *path, Error *error)
{
    const char *separator = PATH_LIST_SEPARATOR;

    for (const char *at = path; *(at += strspn(at, separator)); at += strcspn(at, separator)) {
        char folder[PATH_SIZE];

        snprintf(folder, sizeof folder, "%.*s", (int)strcspn(at, separator), at);
        text_buffer_add(&files->folders, files->folders.length ? separator : "");
        text_buffer_add(&files->folders, folder);
        if (!folder_visit(folder, list_file, &(Listing){files, folder}, error))
            return false;
    }
    if (files->count > 0)
        qsort(files->items, files->count, sizeof(SyzygyFile), compare_piece_counts);
    else if (*path)
        return error_set(error, "%.300s: there is no .rtbw or .rtbz file in it", path);
    return !files->folders.failed || error_set(error, "out of memory");
}

bool syzygy_files_inspect(SyzygyFiles *found, const char *path, Error *error)
{
    SyzygyFiles files = {0};
    int64_t deadline_ms = clock_now_ms() + VERIFYING_MS;
    bool sound = list_folders(&files, path, error);

    for (size_t i = 0; sound && i < files.count; i++)
        sound = inspect(&files, &files.items[i], deadline_ms, error);
    if (sound)
        *found = files;
    else
        syzygy_files_release(&files);
    return sound;
}

void syzygy_files_release(SyzygyFiles *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].path);
    free(files->items);
    text_buffer_release(&files->folders);
    *files = (SyzygyFiles){0};
}

bool syzygy_file_is_unchanged(const SyzygyFile *file, Error *error)
{
    struct stat status;

    if (stat(file->path, &status) != 0)
        return error_from_errno(error, file->path);
    return status.st_size == file->size ||
           error_set(error, "%s: the table has changed since it was opened", file->path);
}
