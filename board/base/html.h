/* Text that stays text inside HTML or SVG. */
#pragma once

#include <stdio.h>

/* Safe between tags and in a quoted attribute. Control characters become spaces. */
void html_write_text(FILE *file, const char *text);
