#include "board/base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define mkdir(path, mode) _mkdir(path)
#endif

FilePath folder_path(const char *folder, const char *name)
{
    FilePath path;

    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= PATH_SIZE)
        path.text[0] = '\0';
    return path;
}

bool folder_create(const char *path, Error *error)
{
    struct stat status;

    if (mkdir(path, 0777) == 0)
        return true;
    if (errno != EEXIST)
        return error_from_errno(error, path);
    return (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
           error_set(error, "%s: this is a file, not a folder", path);
}

bool folder_visit(const char *path,
                  bool (*visit)(void *context, const char *name, int64_t size, Error *error),
                  void *context, Error *error)
{
    DIR *folder = opendir(path);
    bool sound = true;

    if (!folder)
        return error_from_errno(error, path);
    for (const struct dirent *entry; sound && (entry = readdir(folder));) {
        struct stat status;

        if (stat(folder_path(path, entry->d_name).text, &status) == 0 && S_ISREG(status.st_mode))
            sound = visit(context, entry->d_name, (int64_t)status.st_size, error);
    }
    closedir(folder);
    return sound;
}
