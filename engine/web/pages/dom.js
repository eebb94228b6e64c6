// Small helpers for the document. Text only ever goes in as text.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
    return found;
}

/** @param {string} id */
export function element(id) {
    return typed(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function make(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not say it again.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
    if (target.textContent !== text) target.textContent = text;
}

/**
 * A picture from the sprite that the first board puts in the page.
 * @param {string} piece such as "wq"
 */
export function pieceIcon(piece) {
    const icon = document.createElementNS(SVG, "svg");
    icon.setAttribute("class", "piece-icon");
    icon.setAttribute("viewBox", "0 0 40 40");
    icon.setAttribute("aria-hidden", "true");
    icon.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${piece}`);
    return icon;
}

/**
 * Opens a dialog whose form has the method "dialog".
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} the value of the button chosen; empty if it was dismissed
 */
export function ask(dialog) {
    dialog.returnValue = "";
    dialog.onclick = (event) => {
        if (event.target === dialog) dialog.close("");
    };
    dialog.showModal();
    return new Promise((resolve) => {
        dialog.onclose = () => resolve(dialog.returnValue);
    });
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
