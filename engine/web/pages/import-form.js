// Pasting or opening a PGN or a FEN.

import { importPgn, playMoves } from "./api.js";
import { element, setText, typed } from "./dom.js";
import { errorText } from "./labels.js";

const MAX_BYTES = 500000;
const LOOKS_LIKE_FEN = /^\s*\w+(\/\w+){3,}(\s.*)?\s*$/;

/**
 * @param {string} fen
 * @returns {Promise<ImportedGame>}
 */
export async function gameFromFen(fen) {
    const { position } = await playMoves(fen);
    return { position, tags: [], items: [], result: "*", titles: [], warning: null };
}

/**
 * A byte-order mark overrides the encoding.
 * @param {File} file
 * @param {string} encoding
 * @returns {Promise<string>}
 */
function readFile(file, encoding) {
    const reader = new FileReader();
    reader.readAsText(file, encoding);
    return new Promise((resolve, reject) => {
        reader.onload = () => resolve(String(reader.result));
        reader.onerror = () => reject(new Error("the file cannot be read"));
    });
}

/** @param {number} bytes */
function checkSize(bytes) {
    if (bytes > MAX_BYTES)
        throw new Error(`that is over ${MAX_BYTES / 1000} kB; paste the game that you want`);
}

/** @param {(game: ImportedGame) => Promise<void>} onGame */
export function wireImportForm(onGame) {
    const text = typed("import-text", HTMLTextAreaElement);
    const file = typed("import-file", HTMLInputElement);
    const encoding = typed("import-encoding", HTMLSelectElement);
    const choice = typed("import-game", HTMLSelectElement);

    /** @param {() => Promise<void>} step */
    function attempt(step) {
        setText(element("import-error"), "");
        step().catch((error) => setText(element("import-error"), errorText(error)));
    }

    /** Of several games, one has to be chosen first. */
    async function load() {
        checkSize(text.value.length);
        if (LOOKS_LIKE_FEN.test(text.value)) return onGame(await gameFromFen(text.value));
        const game = await importPgn(text.value, Math.max(choice.selectedIndex, 0));
        if (game.titles.length > 1 && choice.length === 0) {
            choice.append(...game.titles.map((title) => new Option(title)));
            element("import-choice").hidden = false;
            return choice.focus();
        }
        if (game.problem) throw new Error(game.problem);
        return onGame(game);
    }

    function forgetGames() {
        choice.replaceChildren();
        element("import-choice").hidden = true;
    }

    async function openFile() {
        const chosen = file.files?.[0];
        if (!chosen) return;
        forgetGames();
        text.value = "";
        checkSize(chosen.size);
        const content = await readFile(chosen, encoding.value);
        if (content.includes("\uFFFD") && encoding.value === "utf-8")
            throw new Error("the file is not UTF-8; choose its encoding");
        text.value = content;
        await load();
    }

    text.oninput = forgetGames;
    file.onclick = () => (file.value = "");
    file.onchange = encoding.onchange = () => attempt(openFile);
    element("import").onsubmit = (event) => {
        event.preventDefault();
        attempt(load);
    };
}
