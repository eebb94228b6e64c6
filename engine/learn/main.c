/* torres-train: the learning loop, and training a network or a policy on given sample files. */
#include <string.h>

#include "board/base/command.h"

extern const Command learn_command, policy_command, train_command;

int main(int argc, char **argv)
{
    const Command *const named[] = {&learn_command, &policy_command};

    for (int i = 0; i < LENGTH(named); i++) {
        if (argc > 1 && strcmp(argv[1], named[i]->name) == 0)
            return command_run_alone("torres-train", named[i], argc - 1, argv + 1);
    }
    return command_run_alone("torres-train", &train_command, argc, argv);
}
