#include "robot/camera/folder_camera.h"

#include <dirent.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "board/base/clock.h"
#include "board/base/file.h"

/* A file that does not decode may still be being written; it is damaged once it has rested. */
enum { WRITING_MS = 1500 };

/* One version of one file. */
typedef struct Entry {
    int64_t size, modified_ns;
    char name[NAME_MAX + 1];
} Entry;

typedef struct FolderCamera {
    Camera camera;
    const char *folder;
    void *given; /* A tsearch() tree of entries, by name. */
    Entry failing;
    int64_t failing_since_ms;
} FolderCamera;

static int compare_names(const void *a, const void *b)
{
    return strverscmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

static bool same_version(const Entry *a, const Entry *b)
{
    return a->size == b->size && a->modified_ns == b->modified_ns && compare_names(a, b) == 0;
}

static bool names_picture(const char *name)
{
    static const char *const extensions[] = {".jpg", ".jpeg", ".png", ".pgm", ".ppm"};
    const char *extension = strrchr(name, '.');

    for (int i = 0; extension && name[0] != '.' && i < LENGTH(extensions); i++) {
        if (strcasecmp(extension, extensions[i]) == 0)
            return true;
    }
    return false;
}

/* False at the end of the folder. */
static bool next_new_entry(Entry *entry, const FolderCamera *camera, DIR *listing)
{
    for (const struct dirent *file; (file = readdir(listing));) {
        struct stat status;

        if (!names_picture(file->d_name) ||
            fstatat(dirfd(listing), file->d_name, &status, 0) != 0 || !S_ISREG(status.st_mode))
            continue;
        entry->size = status.st_size;
        entry->modified_ns = (int64_t)((uint64_t)status.st_mtim.tv_sec * 1000000000 +
                                       (uint64_t)status.st_mtim.tv_nsec);
        snprintf(entry->name, sizeof entry->name, "%s", file->d_name);

        Entry **known = (Entry **)tfind(entry, &camera->given, compare_names);

        if (!known || !same_version(*known, entry))
            return true;
    }
    return false;
}

static bool remember(FolderCamera *camera, const Entry *entry, Error *error)
{
    Entry *copy = malloc(sizeof *copy);
    Entry **node = NULL;

    if (copy) {
        *copy = *entry;
        node = (Entry **)tsearch(copy, &camera->given, compare_names);
    }
    if (!node || *node != copy)
        free(copy);
    if (!node)
        return error_set(error, "there is no memory to list %s", camera->folder);
    **node = *entry;
    return true;
}

/* Leaves the name empty if there is nothing new. */
static bool find_first_new(Entry *first, const FolderCamera *camera, Error *error)
{
    DIR *listing = opendir(camera->folder);
    Entry entry;

    *first = (Entry){0};
    if (!listing)
        return error_from_errno(error, camera->folder);
    while (next_new_entry(&entry, camera, listing)) {
        if (!first->name[0] || compare_names(&entry, first) < 0)
            *first = entry;
    }
    closedir(listing);
    return true;
}

static GrabStatus grab_file(Camera *base, CameraFrame *frame, Error *error)
{
    FolderCamera *camera = (FolderCamera *)base;
    char path[PATH_SIZE + NAME_MAX + 2];
    Entry entry;

    if (!find_first_new(&entry, camera, error))
        return GRAB_LOST;
    if (!entry.name[0])
        return GRAB_NOTHING_YET;
    snprintf(path, sizeof path, "%s/%s", camera->folder, entry.name);
    frame->taken_ms = clock_now_ms();
    if (image_load(&frame->image, path, error)) {
        if (remember(camera, &entry, error))
            return GRAB_FRAME;
        image_free(&frame->image);
        return GRAB_LOST;
    }
    if (!same_version(&camera->failing, &entry)) {
        camera->failing = entry;
        camera->failing_since_ms = frame->taken_ms;
    }
    if (frame->taken_ms - camera->failing_since_ms < WRITING_MS)
        return GRAB_NOTHING_YET;
    return remember(camera, &entry, error) ? GRAB_DAMAGED : GRAB_LOST;
}

static bool pass_over_old_files(FolderCamera *camera, DIR *listing, Error *error)
{
    Entry newest, entry;

    if (!next_new_entry(&newest, camera, listing))
        return true;
    while (next_new_entry(&entry, camera, listing)) {
        bool newer = entry.modified_ns != newest.modified_ns
                         ? entry.modified_ns > newest.modified_ns
                         : compare_names(&entry, &newest) > 0;

        if (!remember(camera, newer ? &newest : &entry, error))
            return false;
        if (newer)
            newest = entry;
    }
    return true;
}

static void destroy(Camera *base)
{
    FolderCamera *camera = (FolderCamera *)base;

    tdestroy(camera->given, free);
    free(camera);
}

Camera *folder_camera_open(const char *folder, bool skip_old, Error *error)
{
    DIR *listing = opendir(folder);
    FolderCamera *camera = listing ? malloc(sizeof *camera) : NULL;

    if (camera) {
        *camera = (FolderCamera){.camera = {false, grab_file, destroy}, .folder = folder};
        if (skip_old && !pass_over_old_files(camera, listing, error)) {
            destroy(&camera->camera);
            camera = NULL;
        }
    } else {
        error_from_errno(error, folder);
    }
    if (listing)
        closedir(listing);
    return camera ? &camera->camera : NULL;
}
