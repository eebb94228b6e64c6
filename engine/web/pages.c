#include "engine/web/pages.h"

#include "board/base/embed.h"
#include "engine/http/board_assets.h"

/* Each is an ASSET(symbol, path, file). */
#define ROUTE(name, path, file) ASSET(page_##name, path, "engine/web/pages/" file)

// clang-format off
#define ALL_ASSETS \
    ROUTE(home_html, "/", "home.html") \
    ROUTE(rules_html, "/rules", "rules.html") \
    ROUTE(play_html, "/play", "play.html") \
    ROUTE(review_html, "/review", "review.html") \
    ROUTE(analysis_html, "/analysis", "analysis.html") \
    WEB_PAGE(absence_js, "absence.js") \
    WEB_PAGE(analysis_js, "analysis.js") \
    WEB_PAGE(controls_js, "controls.js") \
    WEB_PAGE(engine_lines_js, "engine-lines.js") \
    WEB_PAGE(evaluation_graph_js, "evaluation-graph.js") \
    WEB_PAGE(follow_js, "follow.js") \
    WEB_PAGE(game_tree_js, "game-tree.js") \
    WEB_PAGE(game_js, "game.js") \
    WEB_PAGE(home_js, "home.js") \
    WEB_PAGE(icons_svg, "icons.svg") \
    WEB_PAGE(import_form_js, "import-form.js") \
    WEB_PAGE(move_list_js, "move-list.js") \
    WEB_PAGE(play_css, "play.css") \
    WEB_PAGE(play_js, "play.js") \
    WEB_PAGE(player_bars_js, "player-bars.js") \
    WEB_PAGE(position_editor_js, "position-editor.js") \
    WEB_PAGE(puzzles_js, "puzzles.js") \
    WEB_PAGE(reading_css, "reading.css") \
    WEB_PAGE(review_js, "review.js") \
    WEB_PAGE(rules_js, "rules.js") \
    WEB_PAGE(setup_js, "setup.js") \
    WEB_PAGE(stream_slots_js, "stream-slots.js") \
    WEB_PAGE(study_css, "study.css") \
    WEB_PAGE(toolbar_js, "toolbar.js") \
    WEB_PAGE(tree_view_js, "tree-view.js") \
    BOARD_ASSETS
// clang-format on

#define ASSET(symbol, path, file) EMBED_FILE(symbol, file);
ALL_ASSETS
#undef ASSET

EMBED_FILE(page_missing_html, "engine/web/pages/missing.html");

#define ASSET(symbol, path, file) {path, file, symbol, symbol##_end},
const Asset web_pages[] = {ALL_ASSETS ASSET(page_missing_html, NULL, "missing.html")};
