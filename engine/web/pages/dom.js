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

/** @param {Record<string, unknown>} parts whether to show each, by its id */
export function reveal(parts) {
    for (const [id, shown] of Object.entries(parts)) element(id).hidden = !shown;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} children
 */
export function makeSvg(tag, attributes, ...children) {
    const made = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
}

/**
 * A picture from the sprite that the first board puts in the page.
 * @param {string} piece such as "wq"
 */
export function pieceIcon(piece) {
    const attributes = { class: "piece-icon", viewBox: "0 0 40 40", "aria-hidden": "true" };
    return makeSvg("svg", attributes, makeSvg("use", { href: `#${piece}` }));
}

/** @param {string} name in icons.svg */
export function icon(name) {
    const use = makeSvg("use", { href: `pages/icons.svg#${name}` });
    return makeSvg("svg", { class: "icon", "aria-hidden": "true" }, use);
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
