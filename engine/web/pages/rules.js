// The Rules page.

import { drawDiagrams } from "./board.js";

drawDiagrams(document);
