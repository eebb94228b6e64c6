#include "uci/input.h"

#include "board/base/console.h"

ReadStatus uci_read_line(FILE *stream, char *line, Error *error)
{
    LineState state = {0};

    if (console_read_into(stream, line, UCI_MAX_LINE_BYTES + 1, &state, WAIT_FOREVER) != PIPE_OK)
        return READ_END;
    if (!state.too_long)
        return READ_OK;
    error_set(error, "the line is longer than %d bytes", UCI_MAX_LINE_BYTES);
    return READ_FAILED;
}
