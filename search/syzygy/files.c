#include "search/syzygy/files.h"

#include <dirent.h>
#include <sys/stat.h>

#include "board/base/bsd.h"
#include "board/base/clock.h"
#include "board/base/file.h"
#include "search/syzygy/checksum.h"
#include "search/syzygy/tablebase.h"

enum { VERIFYING_MS = 4000, MARK_BYTES = 4 };

typedef struct Inspection {
    TableFiles found;
    int64_t deadline_ms;
    int men; /* Of the tables that this round looks at. */
} Inspection;

/* The bytes that a file of this name starts with, or NULL if it is no table of so many men. */
static const char *mark_for(const char *name, int men)
{
    if ((int)strspn(name, "KQRBNPv") != men + 1)
        return NULL;
    if (strcmp(name + men + 1, ".rtbw") == 0)
        return "\x71\xE8\x23\x5D";
    return strcmp(name + men + 1, ".rtbz") == 0 ? "\xD7\x66\x0C\xA5" : NULL;
}

static bool starts_with(const char *path, const char *mark, Error *error)
{
    FILE *file = file_open_input(path, error);
    char start[MARK_BYTES] = "";

    if (!file)
        return false;

    bool matches =
        fread(start, 1, MARK_BYTES, file) == MARK_BYTES && memcmp(start, mark, MARK_BYTES) == 0;

    file_close_input(file);
    return matches || error_set(error, "%s: not a Syzygy table", path);
}

static bool inspect_file(Inspection *inspection, const char *path, const char *mark, Error *error)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return error_from_errno(error, path);
    if (status.st_size < 64 || status.st_size % 64 != TABLE_CHECKSUM_BYTES)
        return error_set(error, "%s: the table is cut short or damaged; download it again", path);
    if (!starts_with(path, mark, error))
        return false;
    inspection->found.count++;
    if (status.st_size > TABLE_CHECKSUM_MAX_FILE || clock_now_ms() > inspection->deadline_ms)
        return true;

    size_t size = 0;
    uint8_t *bytes = file_read_all(path, TABLE_CHECKSUM_MAX_FILE, &size, error);
    bool sound =
        bytes &&
        (table_checksum_holds(bytes, size) ||
         error_set(error, "%s: the table is damaged, as its checksum is wrong; download it again",
                   path));

    free(bytes);
    inspection->found.verified += sound;
    return sound;
}

static bool inspect_folder(Inspection *inspection, const char *name, Error *error)
{
    DIR *folder = opendir(name);
    bool sound = true;

    if (!folder)
        return error_from_errno(error, name);
    for (const struct dirent *entry; sound && (entry = readdir(folder));) {
        const char *mark = mark_for(entry->d_name, inspection->men);
        char path[2 * PATH_SIZE];

        snprintf(path, sizeof path, "%s/%s", name, entry->d_name);
        sound = !mark || inspect_file(inspection, path, mark, error);
    }
    closedir(folder);
    return sound;
}

bool table_files_inspect(TableFiles *found, const char *path, Error *error)
{
    Inspection inspection = {.deadline_ms = clock_now_ms() + VERIFYING_MS};

    for (inspection.men = 3; inspection.men <= TABLEBASE_MAX_PIECES; inspection.men++) {
        for (const char *at = path; *(at += strspn(at, ":")); at += strcspn(at, ":")) {
            char folder[PATH_SIZE];

            snprintf(folder, sizeof folder, "%.*s", (int)strcspn(at, ":"), at);
            if (!inspect_folder(&inspection, folder, error))
                return false;
        }
    }
    if (*path && inspection.found.count == 0)
        return error_set(error, "%.300s: there is no .rtbw or .rtbz file in it", path);
    *found = inspection.found;
    return true;
}
