#include "robot/profile/profile.h"
#include "tests/support/support.h"

START_TEST(a_stored_profile_of_version_1_still_opens)
{
    Profile profile;
    Error error;

    ck_assert_msg(profile_load(&profile, "tests/robot/samples/profile-1.ini", &error), "%s",
                  error.message);
    ck_assert(profile.protocol == PROTOCOL_GRBL && profile.homes);
    ck_assert_int_eq(profile.layout.slot_count, 4 + 4 * 8);
    ck_assert_double_eq(profile.rest.y, 370);
    ck_assert_str_eq(profile.tool.codes[1], "M9");
}
END_TEST

TEST_MAIN(a_stored_profile_of_version_1_still_opens)
