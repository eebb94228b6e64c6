#include "robot/camera/camera.h"

#include <string.h>
#include <sys/stat.h>

#include "robot/camera/folder_camera.h"
#include "robot/camera/http_camera.h"
#include "robot/camera/v4l2_camera.h"

enum { HTTP_TIMEOUT_MS = 5000 };

Camera *camera_open(const char *name, bool skip_old, Error *error)
{
    struct stat status;

    if (strstr(name, "://"))
        return http_camera_open(name, HTTP_TIMEOUT_MS, error);
    if (stat(name, &status) == 0)
        return S_ISDIR(status.st_mode) ? folder_camera_open(name, skip_old, error)
                                       : v4l2_camera_open(name, error);

    /* A mistyped URL may hold a password, so it is not repeated. */
    if (strncmp(name, "/dev/", strlen("/dev/")) != 0 && strpbrk(name, ":@?="))
        error_set(error, "there is no such device or folder, and a URL starts with http://");
    else
        error_from_errno(error, name);
    return NULL;
}
