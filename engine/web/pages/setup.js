// The form that starts a game.

import { createGame } from "./api.js";
import { START_FEN, createBoard } from "./board.js";
import { gameLink } from "./controls.js";
import { element, setText, typed } from "./dom.js";
import { savePreference, saveToken, loadPreference, requireStorage } from "./storage.js";
import { errorText } from "./labels.js";

const REMEMBERED = ["mode", "level", "color", "clock", "name", "minutes", "increment"];

const LEVEL_NOTES = [
    "For a first game",
    "Often leaves a piece hanging",
    "A casual opponent",
    "Sees simple tactics",
    "Punishes loose play",
    "Rarely errs",
    "Very hard to beat",
    "Full strength",
];

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function field(form, name) {
    return /** @type {HTMLInputElement | RadioNodeList} */ (form.elements.namedItem(name));
}

/** @param {HTMLFormElement} form */
function setupFrom(form) {
    /** @type {(name: string) => string} */
    const value = (name) => field(form, name).value;
    const custom = `${value("minutes")}+${value("increment") || 0}`;
    return {
        mode: value("mode"),
        level: Number(value("level")),
        color: value("color"),
        clock: value("clock") === "custom" ? custom : value("clock"),
        fen: value("fen"),
        name: value("mode") === "online" ? value("name") : "",
    };
}

/** @param {HTMLFormElement} form */
function showRelevantFields(form) {
    const { mode, level } = setupFrom(form);
    const relevant = {
        "level-choice": mode === "engine",
        "color-choice": mode !== "local",
        "name-choice": mode === "online",
        "custom-clock": field(form, "clock").value === "custom",
    };
    for (const [id, shown] of Object.entries(relevant)) {
        element(id).hidden = !shown;
        typed(id, HTMLFieldSetElement).disabled = !shown;
    }
    setText(element("level-note"), LEVEL_NOTES[level - 1]);
    setText(element("start"), mode === "online" ? "Create the invitation" : "Start the game");
}

/** @param {HTMLFormElement} form */
async function start(form) {
    requireStorage();
    for (const name of REMEMBERED) savePreference(name, field(form, name).value);
    const state = await createGame(setupFrom(form));
    saveToken(state.id, state.token);
    location.assign(gameLink(state.id));
}

/** @param {string | null} mode */
export function showSetup(mode) {
    const form = typed("setup", HTMLFormElement);
    const button = typed("start", HTMLButtonElement);
    createBoard(element("board"), START_FEN);
    element("board").tabIndex = -1;
    element("table").classList.add("setting-up");
    for (const name of REMEMBERED)
        field(form, name).value = loadPreference(name) ?? field(form, name).value;
    if (mode) field(form, "mode").value = mode;
    showRelevantFields(form);
    form.hidden = false;
    form.onchange = () => showRelevantFields(form);
    form.onsubmit = (event) => {
        event.preventDefault();
        button.disabled = true;
        start(form).catch((error) => {
            setText(element("setup-error"), errorText(error));
            button.disabled = false;
        });
    };
    addEventListener("pageshow", () => (button.disabled = false));
}
