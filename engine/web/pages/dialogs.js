// The questions that every page with a board may ask.

import { make, pieceIcon } from "./dom.js";
import { PIECE_NAMES, capitalize } from "./labels.js";

const PROMOTIONS = ["q", "r", "b", "n"];

/**
 * @param {string} id
 * @param {string} title
 * @param {HTMLElement} choices buttons, each with a value
 * @returns {Promise<string>} the value of the button chosen; empty if it was dismissed
 */
function ask(id, title, choices) {
    const form = make("form", "", make("h2", "", title), choices);
    const dialog = make("dialog", "", form);
    form.method = "dialog";
    dialog.id = id;
    dialog.ariaLabel = title;
    dialog.onclick = (event) => {
        if (event.target === dialog) dialog.close("");
    };
    dialog.onkeydown = ({ key }) => {
        if ([...choices.querySelectorAll("button")].some(({ value }) => value === key))
            dialog.close(key);
    };
    document.body.append(dialog);
    dialog.showModal();
    return new Promise((resolve) => {
        dialog.onclose = () => {
            dialog.remove();
            resolve(dialog.returnValue);
        };
    });
}

/** @param {"promotion" | "confirmation"} id */
export function dismiss(id) {
    const dialog = document.getElementById(id);
    if (dialog instanceof HTMLDialogElement) dialog.close("");
}

/** @param {"w" | "b"} side */
export function askPromotion(side) {
    const buttons = PROMOTIONS.map((value) => {
        const ariaLabel = capitalize(PIECE_NAMES[value]);
        const title = `${ariaLabel} (${value.toUpperCase()})`;
        const button = make("button", "", pieceIcon(side + value));
        return Object.assign(button, { value, ariaLabel, title });
    });
    return ask("promotion", "Promote to", make("div", "promotions", ...buttons));
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {string} no
 */
export async function confirmed(question, yes, no = "Play on") {
    const agree = Object.assign(make("button", "button primary", yes), { id: "yes", value: "yes" });
    const choices = make("div", "row", make("button", "button", no), agree);
    return (await ask("confirmation", question, choices)) === "yes";
}
