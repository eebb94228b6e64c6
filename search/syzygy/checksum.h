/*
 * The checksum that ends a Syzygy file. The format defines it as CityHash 1.0 (by Geoff Pike and
 * Jyrki Alakuijala): CityHashCrc256 of each 16 MiB part, then CityHash128 of those digests.
 */
/* Fathom checks nothing, and one wrong byte in a table can crash or hang a probe. */
#pragma once

#include "board/base/compiler.h"

enum { TABLE_CHECKSUM_BYTES = 16, TABLE_CHECKSUM_MAX_FILE = 64 << 20 };

/* For a whole file of at most TABLE_CHECKSUM_MAX_FILE bytes. */
bool syzygy_checksum_matches(const uint8_t *file, size_t size);
