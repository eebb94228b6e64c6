// The tokens of this browser's seats, and what its owner last chose, in local storage.

const SEAT = "torres.seat.";
const CHOICE = "torres.choice.";

/** A browser that blocks storage throws at the mere mention of it. */
function storage() {
    try {
        return localStorage;
    } catch {
        return null;
    }
}

/** Throws unless a seat could be kept. */
export function requireStorage() {
    if (!storage()) throw new Error("allow this site to store data, so that it can keep your seat");
}

/**
 * @param {string} id
 * @returns {{token: string, at: number} | null}
 */
function seatIn(id) {
    try {
        return JSON.parse(storage()?.getItem(SEAT + id) ?? "null");
    } catch {
        return null;
    }
}

/** @param {string} id */
export function tokenFor(id) {
    return seatIn(id)?.token;
}

/**
 * @param {string} id
 * @param {string | undefined} token
 */
export function keepToken(id, token) {
    if (token) storage()?.setItem(SEAT + id, JSON.stringify({ token, at: Date.now() }));
}

/** The ids of the games with a seat here, newest first. */
export function gamesPlayed() {
    return Object.keys(storage() ?? {})
        .filter((key) => key.startsWith(SEAT))
        .map((key) => key.slice(SEAT.length))
        .sort((a, b) => (seatIn(b)?.at ?? 0) - (seatIn(a)?.at ?? 0));
}

/** @param {string} name */
export function lastChoice(name) {
    return storage()?.getItem(CHOICE + name) ?? null;
}

/**
 * @param {string} name
 * @param {string} value
 */
export function keepChoice(name, value) {
    storage()?.setItem(CHOICE + name, value);
}
