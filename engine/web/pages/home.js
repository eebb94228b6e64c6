// The Home page, with every game that this browser has a seat in.

import { fetchSummaries, isTransient } from "./api.js";
import { drawDiagrams } from "./board.js";
import { element, make, pause, setText } from "./dom.js";
import { errorText, gameTitle, headline, isOver, playerName } from "./labels.js";
import { gamesPlayed } from "./storage.js";

const GAMES_PER_REQUEST = 40;
const GAMES_WITH_DIAGRAMS = 8;
const RETRY_MS = 1000;

/** @type {(game: Summary) => string} */
const linkTo = (game) => `${game.mode === "imported" ? "review" : "play"}?game=${game.id}`;

/** @param {Summary} game */
function describe(game) {
    const date = new Date(game.created_at * 1000).toLocaleDateString([], { dateStyle: "medium" });
    const players = `${playerName(game, "white")} – ${playerName(game, "black")}`;
    return [
        make("strong", "", headline(game)),
        make("span", "", players),
        make("span", "muted", `${gameTitle(game)} · ${date}`),
    ];
}

/** @param {Summary} game */
function gameCard(game) {
    const diagram = make("div", "board thumbnail");
    const card = make("a", "card recent", diagram, ...describe(game));
    diagram.dataset.fen = game.position.fen;
    return Object.assign(card, { href: linkTo(game) });
}

/** @type {(game: Summary) => HTMLElement} */
const gameRow = (game) => Object.assign(make("a", "", ...describe(game)), { href: linkTo(game) });

/** @param {string[]} ids */
async function loadGames(ids) {
    /** @type {Summary[]} */
    const games = [];
    while (ids.length > 0) {
        try {
            games.push(...(await fetchSummaries(ids.slice(0, GAMES_PER_REQUEST))).games);
            ids = ids.slice(GAMES_PER_REQUEST);
            setText(element("recent-error"), "");
        } catch (error) {
            setText(element("recent-error"), errorText(error));
            if (!isTransient(error)) break;
            await pause(RETRY_MS);
        }
    }
    return games;
}

async function showGames() {
    const games = await loadGames(gamesPlayed());
    games.sort((a, b) => Number(isOver(a)) - Number(isOver(b)));
    element("recent").hidden = games.length === 0;
    element("recent-games").replaceChildren(...games.slice(0, GAMES_WITH_DIAGRAMS).map(gameCard));
    element("older-games").replaceChildren(...games.slice(GAMES_WITH_DIAGRAMS).map(gameRow));
    drawDiagrams(element("recent-games"));
}

drawDiagrams(document);
showGames();
