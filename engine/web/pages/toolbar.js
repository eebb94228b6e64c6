// The buttons that step through a game and flip the board, and their keys.

import { element, icon, make, typed } from "./dom.js";

const BUTTONS = [
    { id: "to-start", picture: "start", key: "Home", title: "First position" },
    { id: "back", picture: "back", key: "ArrowLeft", title: "Previous move" },
    { id: "forward", picture: "forward", key: "ArrowRight", title: "Next move" },
    { id: "to-end", picture: "end", key: "End", title: "Latest position" },
    { id: "flip", picture: "flip", key: "f", title: "Flip the board" },
];

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
    const button = BUTTONS.find(({ key }) => key === event.key);
    const isTyping =
        event.target instanceof Element && event.target.matches("input, textarea, select");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!button || isTyping || modified || event.defaultPrevented) return;
    if (document.querySelector("dialog[open]") || !element(button.id).offsetParent) return;
    event.preventDefault();
    element(button.id).click();
}

/** Puts the buttons first in #tools. Their owners set `onclick`. */
export function createToolbar() {
    const buttons = BUTTONS.map(({ id, picture, title }) =>
        Object.assign(make("button", "", icon(picture)), { id, title, ariaLabel: title }),
    );
    element("tools").prepend(...buttons);
    document.addEventListener("keydown", pressShortcut);
}

/**
 * @param {boolean} back
 * @param {boolean} forward
 */
export function enableSteps(back, forward) {
    for (const id of ["to-start", "back"]) typed(id, HTMLButtonElement).disabled = !back;
    for (const id of ["forward", "to-end"]) typed(id, HTMLButtonElement).disabled = !forward;
}
