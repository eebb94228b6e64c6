#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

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

START_TEST(only_an_empty_file_or_one_of_the_kind_is_replaced)
{
    const FileKind kind = {"a page", "<p>", "ours", NULL};
    Error error;

    ck_assert(file_may_replace(scratch_path("absent").text, &kind, NULL, 0, NULL));
    ck_assert(file_may_replace(scratch_file("empty", "", 0).text, &kind, NULL, 0, NULL));
    ck_assert(file_may_replace(scratch_file("own", "<p> ours", 8).text, &kind, NULL, 0, NULL));
    ck_assert(!file_may_replace(scratch_file("other", "<p> hers", 8).text, &kind, NULL, 0, NULL));
    ck_assert(!file_may_replace(scratch_file("text", "ours", 4).text, &kind, NULL, 0, &error));
    assert_contains(error.message, "not a page");
}
END_TEST

START_TEST(an_input_is_not_replaced_under_any_name)
{
    const FileKind kind = {"a page", "<p>", NULL, NULL};
    Path input = scratch_file("input", "<p>", 3);
    Path names[] = {input, scratch_path("soft"), scratch_path("hard")};

    ck_assert(symlink(input.text, names[1].text) == 0 && link(input.text, names[2].text) == 0);
    ck_assert_ptr_nonnull(freopen(input.text, "r", stdin));
    for (int i = 0; i < LENGTH(names); i++) {
        ck_assert(!file_may_replace(names[i].text, &kind, (const char *[]){input.text}, 1, NULL));
        ck_assert(!file_may_replace(names[i].text, &kind, (const char *[]){NULL, "-"}, 2, NULL));
    }
}
END_TEST

START_TEST(what_a_killed_writer_left_is_cleared_but_a_live_one_is_left_alone)
{
    Path path = scratch_path("c");
    NewFile killed, live, next;

    ck_assert(new_file_open(&killed, path.text, NULL));
    fclose(killed.stream);
    ck_assert(new_file_open(&live, path.text, NULL) && new_file_open(&next, path.text, NULL));
    fputs("live", live.stream);
    ck_assert(new_file_commit(&next, NULL) && new_file_commit(&live, NULL));
    assert_holds(&path, "live");
    ck_assert(!file_exists(killed.temporary) && !file_exists(next.temporary));
}
END_TEST

TEST_MAIN(only_an_empty_file_or_one_of_the_kind_is_replaced,
          an_input_is_not_replaced_under_any_name,
          what_a_killed_writer_left_is_cleared_but_a_live_one_is_left_alone,
          the_old_file_stays_until_the_new_one_is_committed, a_failed_write_keeps_the_old_file,
          reading_stops_at_the_limit_even_in_an_endless_file)
