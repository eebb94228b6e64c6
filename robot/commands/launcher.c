#include "robot/commands/launcher.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/base/file.h"

#define HEADER "#!/bin/sh\n# torres-robot-launcher 1\n"

static void write_quoted(FILE *stream, const char *word)
{
    fputs(" '", stream);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\''", stream);
        else
            fputc(*word, stream);
    }
    fputc('\'', stream);
}

bool launcher_write(const char *path, const char *const *arguments, int count, Error *error)
{
    char program[PATH_SIZE], folder[PATH_SIZE];
    NewFile file;

    if (!realpath("/proc/self/exe", program) || !getcwd(folder, sizeof folder))
        return error_from_errno(error, "the present folder");
    if (!file_may_replace(path, &(FileKind){.name = "a launcher", .start = HEADER}, NULL, 0,
                          error) ||
        !new_file_open(&file, path, error))
        return false;
    fputs(HEADER "cd", file.stream);
    write_quoted(file.stream, folder);
    fputs(" && exec", file.stream);
    write_quoted(file.stream, program);
    for (int i = 0; i < count; i++)
        write_quoted(file.stream, arguments[i]);
    fputs(" \"$@\"\n", file.stream);
    if (file.temporary[0])
        fchmod(fileno(file.stream), 0755);
    return new_file_commit(&file, error);
}
