#include "engine/web/pages.h"

#include "board/base/embed.h"

/* Each is an ASSET(symbol, path, file). */
#define ROUTE(name, path, file) ASSET(page_##name, path, "engine/web/pages/" file)
#define PAGE(name, file) ROUTE(name, "/pages/" file, file)
#define LIBRARY(name, file) \
    ASSET(library_##name, "/cm-chessboard/" file, "engine/web/node_modules/cm-chessboard/" file)

// clang-format off
#define ALL_ASSETS \
    ROUTE(home_html, "/", "home.html") \
    ROUTE(rules_html, "/rules", "rules.html") \
    ROUTE(play_html, "/play", "play.html") \
    ROUTE(review_html, "/review", "review.html") \
    ROUTE(analysis_html, "/analysis", "analysis.html") \
    PAGE(absence_js, "absence.js") \
    PAGE(analysis_js, "analysis.js") \
    PAGE(api_js, "api.js") \
    PAGE(board_css, "board.css") \
    PAGE(board_js, "board.js") \
    PAGE(controls_js, "controls.js") \
    PAGE(dialogs_js, "dialogs.js") \
    PAGE(dom_js, "dom.js") \
    PAGE(engine_lines_js, "engine-lines.js") \
    PAGE(evaluation_graph_js, "evaluation-graph.js") \
    PAGE(follow_js, "follow.js") \
    PAGE(game_tree_js, "game-tree.js") \
    PAGE(game_js, "game.js") \
    PAGE(home_js, "home.js") \
    PAGE(icons_svg, "icons.svg") \
    PAGE(import_form_js, "import-form.js") \
    PAGE(labels_js, "labels.js") \
    PAGE(logo_svg, "logo.svg") \
    PAGE(marks_svg, "marks.svg") \
    PAGE(move_input_js, "move-input.js") \
    PAGE(move_list_js, "move-list.js") \
    PAGE(play_css, "play.css") \
    PAGE(play_js, "play.js") \
    PAGE(player_bars_js, "player-bars.js") \
    PAGE(position_editor_js, "position-editor.js") \
    PAGE(puzzles_js, "puzzles.js") \
    PAGE(reading_css, "reading.css") \
    PAGE(review_js, "review.js") \
    PAGE(rules_js, "rules.js") \
    PAGE(setup_js, "setup.js") \
    PAGE(site_css, "site.css") \
    PAGE(storage_js, "storage.js") \
    PAGE(stream_slots_js, "stream-slots.js") \
    PAGE(study_css, "study.css") \
    PAGE(toolbar_js, "toolbar.js") \
    PAGE(tree_view_js, "tree-view.js") \
    LIBRARY(license, "LICENSE") \
    LIBRARY(arrows_svg, "assets/extensions/arrows/arrows.svg") \
    LIBRARY(standard_svg, "assets/pieces/standard.svg") \
    LIBRARY(chessboard_js, "src/Chessboard.js") \
    LIBRARY(arrows_js, "src/extensions/arrows/Arrows.js") \
    LIBRARY(markers_js, "src/extensions/markers/Markers.js") \
    LIBRARY(svg_js, "src/lib/Svg.js") \
    LIBRARY(utils_js, "src/lib/Utils.js") \
    LIBRARY(chessboard_state_js, "src/model/ChessboardState.js") \
    LIBRARY(extension_js, "src/model/Extension.js") \
    LIBRARY(position_js, "src/model/Position.js") \
    LIBRARY(chessboard_view_js, "src/view/ChessboardView.js") \
    LIBRARY(position_animations_queue_js, "src/view/PositionAnimationsQueue.js") \
    LIBRARY(visual_move_input_js, "src/view/VisualMoveInput.js")
// clang-format on

#define ASSET(symbol, path, file) EMBED_FILE(symbol, file);
ALL_ASSETS
#undef ASSET

EMBED_FILE(page_missing_html, "engine/web/pages/missing.html");

#define ASSET(symbol, path, file) {path, file, symbol, symbol##_end},
const Asset web_pages[] = {ALL_ASSETS ASSET(page_missing_html, NULL, "missing.html")};
