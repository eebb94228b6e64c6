/* The chess board's files, which every program with a page embeds. It defines ASSET() itself. */
#pragma once

/* Each is an ASSET(symbol, path, file). */
#define WEB_PAGE(name, file) ASSET(page_##name, "/pages/" file, "engine/web/pages/" file)
#define BOARD_LIBRARY(name, file) \
    ASSET(library_##name, "/cm-chessboard/" file, "engine/web/node_modules/cm-chessboard/" file)

// clang-format off
#define BOARD_ASSETS \
    WEB_PAGE(api_js, "api.js") \
    WEB_PAGE(board_css, "board.css") \
    WEB_PAGE(board_js, "board.js") \
    WEB_PAGE(dialogs_js, "dialogs.js") \
    WEB_PAGE(dom_js, "dom.js") \
    WEB_PAGE(labels_js, "labels.js") \
    WEB_PAGE(logo_svg, "logo.svg") \
    WEB_PAGE(marks_svg, "marks.svg") \
    WEB_PAGE(move_input_js, "move-input.js") \
    WEB_PAGE(site_css, "site.css") \
    WEB_PAGE(storage_js, "storage.js") \
    BOARD_LIBRARY(license, "LICENSE") \
    BOARD_LIBRARY(arrows_svg, "assets/extensions/arrows/arrows.svg") \
    BOARD_LIBRARY(standard_svg, "assets/pieces/standard.svg") \
    BOARD_LIBRARY(chessboard_js, "src/Chessboard.js") \
    BOARD_LIBRARY(arrows_js, "src/extensions/arrows/Arrows.js") \
    BOARD_LIBRARY(markers_js, "src/extensions/markers/Markers.js") \
    BOARD_LIBRARY(svg_js, "src/lib/Svg.js") \
    BOARD_LIBRARY(utils_js, "src/lib/Utils.js") \
    BOARD_LIBRARY(chessboard_state_js, "src/model/ChessboardState.js") \
    BOARD_LIBRARY(extension_js, "src/model/Extension.js") \
    BOARD_LIBRARY(position_js, "src/model/Position.js") \
    BOARD_LIBRARY(chessboard_view_js, "src/view/ChessboardView.js") \
    BOARD_LIBRARY(position_animations_queue_js, "src/view/PositionAnimationsQueue.js") \
    BOARD_LIBRARY(visual_move_input_js, "src/view/VisualMoveInput.js")
// clang-format on
