#include "robot/page/assets.h"

#include "board/base/embed.h"
#include "engine/http/board_assets.h"

#define PAGE(name, file) ASSET(robot_##name, "/pages/" file, "robot/page/pages/" file)

// clang-format off
#define ALL_ASSETS \
    ASSET(robot_html, "/", "robot/page/pages/robot.html") \
    PAGE(css, "robot.css") \
    PAGE(js, "robot.js") \
    PAGE(board_js, "robot-board.js") \
    PAGE(client_js, "robot-client.js") \
    PAGE(picture_js, "robot-picture.js") \
    PAGE(status_js, "robot-status.js") \
    BOARD_ASSETS
// clang-format on

#define ASSET(symbol, path, file) EMBED_FILE(symbol, file);
ALL_ASSETS
#undef ASSET

static const uint8_t missing[] = "There is no such page.\n";

#define ASSET(symbol, path, file) {path, file, symbol, symbol##_end},
const Asset robot_page_assets[] = {
    ALL_ASSETS{NULL, "missing.txt", missing, missing + sizeof missing - 1}};
