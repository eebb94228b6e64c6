/* Pictures that another program leaves in a folder. */
#pragma once

#include "robot/camera/camera.h"

/*
 * Gives each JPEG, PNG, PGM or PPM file once, and again if it is rewritten. Those waiting come in
 * order of name, 9 before 10. With `skip_old`, only the newest of those now there is given.
 */
Camera *folder_camera_open(const char *folder, bool skip_old, Error *error);
