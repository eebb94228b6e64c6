#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "tests/support/support.h"

static void assert_holds(const Path *path, const char *expected)
{
    size_t size = 0;
    char *text = (char *)file_read_all(path->text, 100, &size, NULL);

    ck_assert_str_eq(text, expected);
    free(text);
}

START_TEST(the_old_file_stays_until_the_new_one_is_committed)
{
    Path path = scratch_file("a", "old", 3);
    NewFile file;

    ck_assert(new_file_open(&file, path.text, NULL));
    fputs("new", file.stream);
    fflush(file.stream);
    assert_holds(&path, "old");
    ck_assert(new_file_commit(&file, NULL));
    assert_holds(&path, "new");
    ck_assert(!file_exists(file.temporary));
}
END_TEST

START_TEST(a_failed_write_keeps_the_old_file)
{
    static const char megabyte[1 << 20];
    Path path = scratch_file("b", "old", 3);
    Error error;

    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 16, 1 << 16});
    ck_assert(!file_write_all(path.text, megabyte, sizeof megabyte, &error));
    assert_contains(error.message, path.text);
    assert_holds(&path, "old");
}
END_TEST

START_TEST(reading_stops_at_the_limit_even_in_an_endless_file)
{
    size_t size = 0;
    Error error;

    ck_assert_ptr_null(file_read_all("/dev/zero", 1000, &size, &error));
    assert_contains(error.message, "limit of 1000 bytes");
}
END_TEST

TEST_MAIN(the_old_file_stays_until_the_new_one_is_committed, a_failed_write_keeps_the_old_file,
          reading_stops_at_the_limit_even_in_an_endless_file)
