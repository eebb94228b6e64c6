// The Home page, with the games that this browser has a seat in.

import { fetchState } from "./api.js";
import { drawDiagrams } from "./board.js";
import { element, make } from "./dom.js";
import { gamesPlayed } from "./seats.js";
import { gameTitle, headline } from "./words.js";

const GAMES_SHOWN = 4;

/** @param {State} state */
function gameCard(state) {
    const diagram = make("div", "board thumbnail");
    const words = [make("strong", "", headline(state)), make("span", "muted", gameTitle(state))];
    const card = make("a", "card recent", diagram, ...words);
    diagram.dataset.fen = state.position.fen;
    card.href = `/play?game=${state.id}`;
    return card;
}

async function showRecentGames() {
    const answers = await Promise.allSettled(gamesPlayed().slice(0, GAMES_SHOWN).map(fetchState));
    const states = answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
    element("recent").hidden = states.length === 0;
    element("recent-games").replaceChildren(...states.map(gameCard));
    drawDiagrams(element("recent-games"));
}

drawDiagrams(document);
showRecentGames();
