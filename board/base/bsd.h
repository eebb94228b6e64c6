/* strlcpy(), strlcat() and arc4random_buf(): from libbsd, or from bsd.c where there is none. */
#pragma once

#ifdef HAVE_LIBBSD
#include <bsd/stdlib.h>
#include <bsd/string.h>
#else
#include <stdlib.h>
#include <string.h>

/* Renamed, because newer C libraries declare some of these themselves. */
#undef strlcpy
#undef strlcat
#define strlcpy bsd_strlcpy
#define strlcat bsd_strlcat
#define arc4random_buf bsd_arc4random_buf

size_t strlcpy(char *target, const char *source, size_t size);
size_t strlcat(char *target, const char *source, size_t size);
void arc4random_buf(void *buffer, size_t size);
#endif
