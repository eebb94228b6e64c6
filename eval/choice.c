#include "eval/choice.h"

#include <string.h>

#include "eval/network_file.h"

bool network_choose(NetworkChoice *choice, const char *name, Error *error)
{
    NetworkChoice next = {0};

    if (!name || !*name || strcmp(name, CHOICE_EMBEDDED) == 0) {
        next.network = network_embedded();
    } else if (strcmp(name, "-") == 0) {
        return error_set(error, "a network cannot come from standard input");
    } else if (strcmp(name, "classical") != 0) {
        next.network = next.owned = network_load(name, error);
        if (!next.network)
            return false;
    }
    network_choice_release(choice);
    *choice = next;
    return true;
}

void network_choice_release(NetworkChoice *choice)
{
    network_destroy(choice->owned);
    *choice = (NetworkChoice){0};
}
