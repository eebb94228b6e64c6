#include <errno.h>

#include "tests/support/support.h"

START_TEST(an_earlier_failed_write_is_not_blamed_on_a_later_cause)
{
    FILE *full = fopen("/dev/full", "w");
    Error error;

    fputs("lost", full);
    ck_assert(!file_flush(full, "disk", &error));
    assert_contains(error.message, strerror(ENOSPC));
    errno = ENOENT;
    ck_assert(!file_flush(full, "disk", &error));
    ck_assert_str_eq(error.message, "disk: a write failed; is the disk full?");
    fclose(full);
}
END_TEST

TEST_MAIN(an_earlier_failed_write_is_not_blamed_on_a_later_cause)
