#include "uci/input.h"

#include <string.h>

ReadStatus uci_read_line(FILE *stream, char *line, Error *error)
{
    size_t length = 0;
    int byte = getc(stream);

    if (byte == EOF)
        return READ_END;
    for (; byte != EOF && byte != '\n'; byte = getc(stream), length++) {
        if (length < UCI_MAX_LINE_BYTES)
            line[length] = (char)(byte ? byte : ' ');
    }
    if (length > UCI_MAX_LINE_BYTES) {
        error_set(error, "the line is longer than %d bytes", UCI_MAX_LINE_BYTES);
        return READ_FAILED;
    }
    line[length] = '\0';
    if (strncmp(line, "\xEF\xBB\xBF", 3) ==
        0) /* Some Windows clients begin with a byte-order mark. */
        memset(line, ' ', 3);
    return READ_OK;
}
