#include "board/base/html.h"

#include <string.h>

#include "board/base/text.h"

void html_write_text(FILE *file, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            fprintf(file, "&#%d;", *text);
        else
            fputc(text_control_length(text, true) ? ' ' : *text, file);
        text += text_control_length(text, true) == 2;
    }
}
