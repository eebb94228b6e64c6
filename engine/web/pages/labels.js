// How the pages speak of a game.

/** @type {Record<string, string>} */
export const PIECE_NAMES = {
    p: "pawn",
    n: "knight",
    b: "bishop",
    r: "rook",
    q: "queen",
    k: "king",
};

/** @type {Record<string, string>} */
const ENDINGS = {
    checkmate: "by checkmate",
    stalemate: "by stalemate",
    material: "by insufficient material",
    fivefold: "by fivefold repetition",
    "seventy-five-moves": "by the seventy-five-move rule",
    threefold: "by threefold repetition",
    "fifty-moves": "by the fifty-move rule",
    resignation: "by resignation",
    agreement: "by agreement",
    time: "on time",
    forfeit: "as the opponent has left",
    adjudication: "by the limit on a game's length",
};

/** @type {Color[]} */
export const COLORS = ["white", "black"];

/** @type {Record<Verdict, string>} */
export const VERDICT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @type {Record<number, string>} PGN's commonest glyphs, by number */
export const GLYPHS = {
    ...{ 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: " =", 13: " ∞" },
    ...{ 14: " ⩲", 15: " ⩱", 16: " ±", 17: " ∓", 18: " +−", 19: " −+" },
};

/** @type {(fen: string) => Color} */
export const moverIn = (fen) => (fen.split(" ")[1] === "b" ? "black" : "white");

/** @type {(color: Color) => Color} */
export const opponentOf = (color) => (color === "white" ? "black" : "white");

/** @type {(text: string) => string} */
export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(state: Outline) => boolean} */
export const isOver = (state) => state.ending !== null || state.mode === "imported";

/** @type {(state: Outline) => Color | undefined} */
export const emptySeat = (state) => COLORS.find((side) => state.seats[side].kind === "empty");

/**
 * A sentence, leaving a move or other notation at its start as it is.
 * @param {unknown} error
 */
export function errorText(error) {
    const text = error instanceof Error ? error.message : String(error);
    return `${/^[a-z]+ /.test(text) ? capitalize(text) : text}.`;
}

/**
 * @param {Outline} state
 * @param {Color} color
 */
export function playerName(state, color) {
    const seat = state.seats[color];
    if (seat.kind === "engine") return "Torres";
    if (seat.kind === "empty") return "Empty seat";
    return seat.name || (state.you.join() === color ? "You" : capitalize(color));
}

/** @param {Outline} state */
export function gameTitle(state) {
    const clock = state.clock;
    const modes = {
        engine: `Against level ${state.level}`,
        local: "At one screen",
        online: "Online",
    };
    if (state.mode === "imported") return "Imported";
    if (!clock) return `${modes[state.mode]} · no clock`;
    const minutes = Number((clock.base_ms / 60000).toFixed(3));
    return `${modes[state.mode]} · ${minutes}+${clock.increment_ms / 1000}`;
}

/** @param {Outline} state */
function outcome(state) {
    const recorded = {
        "1-0": "White won",
        "0-1": "Black won",
        "1/2-1/2": "Drawn",
        "*": "No result",
    };
    if (state.mode === "imported") return recorded[state.result];
    if (state.ending === "aborted") return "Game aborted";
    if (state.result !== "1/2-1/2")
        return `${state.result === "1-0" ? "White" : "Black"} wins ${ENDINGS[state.ending ?? ""]}`;
    if (state.ending === "time") return "Draw: time ran out, but no mate was possible";
    if (state.ending === "forfeit") return "Draw: a player has left, but no mate was possible";
    return `Draw ${ENDINGS[state.ending ?? ""]}`;
}

/** @param {Outline} state */
export function headline(state) {
    if (isOver(state)) return outcome(state);
    if (emptySeat(state)) return "Waiting for an opponent";
    if (state.seats[state.turn].kind === "engine") return "Torres is thinking…";
    const mover =
        state.you.join() === state.turn ? "Your move" : `${capitalize(state.turn)} to move`;
    return state.position.check ? `Check! ${mover}` : mover;
}

/**
 * "12. " before White's move, and "12… " before Black's if that starts a line.
 * @param {string} fen
 * @param {number} index of the move, counted from that position
 * @param {boolean} startsLine
 */
export function moveNumber(fen, index, startsLine) {
    const ply = index + (moverIn(fen) === "black" ? 1 : 0);
    const number = Number(fen.split(" ")[5]) + Math.floor(ply / 2);
    if (ply % 2 === 0) return `${number}.\u00A0`;
    return startsLine ? `${number}…\u00A0` : "";
}

/** @type {(fen: string, line: NamedMove[]) => string} */
export const lineText = (fen, line) =>
    line.map(({ san }, index) => moveNumber(fen, index, index === 0) + san).join(" ");

export const LOW_MS = 10000;

/**
 * Rounds down, so a clock never shows time that its owner does not have.
 * @param {number} milliseconds
 */
export function clockText(milliseconds) {
    /** @type {(value: number) => string} */
    const twoDigits = (value) => String(value % 60).padStart(2, "0");
    const seconds = Math.floor(milliseconds / 1000);
    const minutes = Math.floor(seconds / 60);
    if (milliseconds < LOW_MS) return `0:0${seconds}.${Math.floor(milliseconds / 100) % 10}`;
    if (minutes < 60) return `${minutes}:${twoDigits(seconds)}`;
    return `${Math.floor(minutes / 60)}:${twoDigits(minutes)}:${twoDigits(seconds)}`;
}

/** @param {Score} score */
export function scoreText({ cp, mate }) {
    if (mate !== undefined) return mate === 0 ? "Checkmate" : `#${mate}`.replace("-", "−");
    const pawns = (Math.abs(cp ?? 0) / 100).toFixed(2);
    return cp ? (cp > 0 ? "+" : "−") + pawns : pawns;
}

/**
 * For a screen reader: "Nxf3+" is "knight takes f3 check".
 * @param {string} san
 */
export function spokenMove(san) {
    return san
        .replace(/^O-O-O/, "castles long")
        .replace(/^O-O/, "castles short")
        .replace("x", " takes ")
        .replace("=", " promotes to ")
        .replace(/[NBRQK]/g, (letter) => `${PIECE_NAMES[letter.toLowerCase()]} `)
        .replace("+", " check")
        .replace("#", " checkmate")
        .replace(/ +/g, " ");
}
