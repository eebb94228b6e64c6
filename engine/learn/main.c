/* torres-train: the learning loop, and training or calibrating on given files. */
#include <string.h>

#include "board/base/command.h"

extern const Command calibrate_command, learn_command, policy_command, train_command;

int main(int argc, char **argv)
{
    const Command *const named[] = {&calibrate_command, &learn_command, &policy_command};

    for (int i = 0; i < LENGTH(named); i++) {
        if (argc > 1 && strcmp(argv[1], named[i]->name) == 0)
            return command_run_alone("torres-train", named[i], argc - 1, argv + 1);
    }
    return command_run_alone("torres-train", &train_command, argc, argv);
}
