// The tokens of this browser's seats, its owner's last choices and analysis, in local storage.

const SEAT = "torres.seat.";
const CHOICE = "torres.choice.";
const ANALYSIS = "torres.analysis.";
const MAX_STORED_CHARACTERS = 2000000;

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

/** @param {string} key */
function loadJson(key) {
    try {
        return JSON.parse(storage()?.getItem(key) ?? "null");
    } catch {
        return null;
    }
}

/** @type {(id: string) => {token: string, at: number} | null} */
const seatIn = (id) => loadJson(SEAT + id);

/** @param {string} id */
export function tokenFor(id) {
    return seatIn(id)?.token;
}

/**
 * @param {string} id
 * @param {string | undefined} token
 */
export function saveToken(id, token) {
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
export function loadPreference(name) {
    return storage()?.getItem(CHOICE + name) ?? null;
}

/**
 * @param {string} name
 * @param {string} value
 */
export function savePreference(name, value) {
    storage()?.setItem(CHOICE + name, value);
}

/** @type {(key: string) => SavedAnalysis | null} */
export const loadAnalysis = (key) => loadJson(ANALYSIS + key);

/**
 * Seats need the same few megabytes, so analysis may fill only a part of them.
 * @param {string} key
 * @param {SavedAnalysis} analysis
 * @returns {boolean} whether there was room
 */
export function saveAnalysis(key, analysis) {
    const text = JSON.stringify(analysis);
    const others = Object.entries(storage() ?? {}).filter(([name]) => name !== ANALYSIS + key);
    const used = others.reduce((sum, [, value]) => sum + value.length, text.length);
    if (used <= MAX_STORED_CHARACTERS) storage()?.setItem(ANALYSIS + key, text);
    return used <= MAX_STORED_CHARACTERS && storage() !== null;
}
