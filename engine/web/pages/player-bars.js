// The strips above and below the board: names, captured pieces, points and clocks.

import { element, make, pieceIcon, setText } from "./dom.js";
import {
    COLORS,
    LOW_MS,
    PIECE_NAMES,
    clockText,
    isOver,
    opponentOf,
    playerName,
} from "./labels.js";

const TICK_MS = 100;

/**
 * @param {State} state
 * @param {Color} color
 */
function noteOn(state, color) {
    const seat = state.seats[color];
    if (seat.kind === "engine") return `level ${state.level}`;
    if (state.mode !== "online" || seat.kind === "empty") return "";
    if (state.you.includes(color)) return seat.name ? "you" : "";
    return seat.present ? "online" : "away";
}

/**
 * @param {HTMLElement} target
 * @param {BoardView} view
 * @param {Color} color
 */
function showCaptures(target, view, color) {
    const types = [...view.captured[color]];
    const lead = color === "white" ? view.lead : -view.lead;
    const icons = types.map((type, index) => {
        const icon = pieceIcon(opponentOf(color)[0] + type);
        icon.classList.toggle("stacked", types[index - 1] === type);
        return icon;
    });
    const names = types.map((type) => PIECE_NAMES[type]).join(", ") || "nothing";
    target.replaceChildren(...icons, make("span", "lead", lead > 0 ? `+${lead}` : ""));
    target.ariaLabel = `Captured ${names}${lead > 0 ? `; ahead by ${lead}` : ""}`;
}

export class PlayerBars {
    /** @type {Clock | null} */
    #clock = null;
    #heardAt = 0;

    constructor() {
        setInterval(() => this.#clock?.running && this.#showClocks(), TICK_MS);
    }

    /**
     * Takes a reading that has just arrived. Only the server decides that a flag has fallen.
     * @param {Clock | null} clock
     */
    setClock(clock) {
        this.#clock = clock;
        this.#heardAt = performance.now();
        this.#showClocks();
    }

    /**
     * @param {State} state
     * @param {BoardView} view the position on the board
     * @param {Color} bottom
     */
    show(state, view, bottom) {
        for (const color of [bottom, opponentOf(bottom)]) {
            const bar = element(color);
            const note = element(`${color}-note`);
            bar.dataset.place = color === bottom ? "bottom" : "top";
            bar.classList.toggle("to-move", color === state.turn && !isOver(state));
            setText(element(`${color}-name`), playerName(state, color));
            setText(note, noteOn(state, color));
            note.dataset.note = noteOn(state, color);
            showCaptures(element(`${color}-captures`), view, color);
        }
    }

    #showClocks() {
        for (const color of COLORS) {
            const face = element(`${color}-clock`);
            face.hidden = !this.#clock;
            if (!this.#clock) continue;
            const running = this.#clock.running === color;
            const usedMs = running ? performance.now() - this.#heardAt : 0;
            const leftMs = Math.max(this.#clock[`${color}_ms`] - usedMs, 0);
            setText(face, clockText(leftMs));
            face.classList.toggle("running", running);
            face.classList.toggle("low", leftMs < LOW_MS);
        }
    }
}
