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
    forfeit: "by forfeit",
    adjudication: "by the limit on a game's length",
};

/** @type {(color: Color) => Color} */
export const opponentOf = (color) => (color === "white" ? "black" : "white");

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(state: State) => boolean} */
export const isOver = (state) => state.result !== "*";

/** @type {(state: State) => Color | undefined} */
export const emptySeat = (state) =>
    /** @type {Color[]} */ (["white", "black"]).find((side) => state.seats[side].kind === "empty");

/**
 * A sentence, leaving a move or other notation at its start as it is.
 * @param {unknown} error
 */
export function complaint(error) {
    const text = error instanceof Error ? error.message : String(error);
    return `${/^[a-z]+ /.test(text) ? capital(text) : text}.`;
}

/**
 * @param {State} state
 * @param {Color} color
 */
export function playerName(state, color) {
    const seat = state.seats[color];
    if (seat.kind === "engine") return "Torres";
    if (seat.kind === "empty") return "Empty seat";
    return seat.name || (state.you.join() === color ? "You" : capital(color));
}

/** @param {State} state */
export function gameTitle(state) {
    const clock = state.clock;
    const modes = {
        engine: `Against level ${state.level}`,
        local: "At one screen",
        online: "Online",
    };
    if (!clock) return `${modes[state.mode]} · no clock`;
    const minutes = Number((clock.base_ms / 60000).toFixed(3));
    return `${modes[state.mode]} · ${minutes}+${clock.increment_ms / 1000}`;
}

/** @param {State} state */
function outcome(state) {
    if (state.result !== "1/2-1/2")
        return `${state.result === "1-0" ? "White" : "Black"} wins ${ENDINGS[state.ending ?? ""]}`;
    if (state.ending === "time") return "Draw: time ran out, but no mate was possible";
    return `Draw ${ENDINGS[state.ending ?? ""]}`;
}

/** @param {State} state */
export function headline(state) {
    if (isOver(state)) return outcome(state);
    if (emptySeat(state)) return "Waiting for an opponent";
    if (state.seats[state.turn].kind === "engine") return "Torres is thinking…";
    const mover = state.you.join() === state.turn ? "Your move" : `${capital(state.turn)} to move`;
    return state.position.check ? `Check! ${mover}` : mover;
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
