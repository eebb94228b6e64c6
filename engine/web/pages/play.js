// The Play page: the game that its address names, or else the form that starts one.

import { GamePage } from "./game.js";
import { showSetup } from "./setup.js";
import { createToolbar } from "./toolbar.js";

createToolbar();

const query = new URLSearchParams(location.search);
const id = query.get("game");

if (id) new GamePage(id);
else showSetup(query.get("mode"));
