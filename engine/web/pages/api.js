// Requests to the server, and the stream of a game's states.

import { pause } from "./dom.js";
import { tokenFor } from "./seats.js";

const PATIENCE_MS = 25000; // The server sends a heartbeat every ten seconds.
const BACKGROUND_POLL_MS = 4000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

/** The server answered, and said no. */
export class Refusal extends Error {
    /**
     * @param {number} status
     * @param {string} message
     */
    constructor(status, message) {
        super(message);
        this.status = status;
    }
}

/**
 * Whether the same request may yet succeed: no answer came, or a proxy or the rate limit gave it.
 * @param {unknown} error
 */
export function isPassing(error) {
    return !(error instanceof Refusal) || [429, 502, 504].includes(error.status);
}

/**
 * @param {string} id empty for a new game
 * @param {string} part
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 */
async function request(id, part, body, signal) {
    const token = tokenFor(id);
    const headers = new Headers(body && { "Content-Type": "application/json" });
    if (token) headers.set("Authorization", `Bearer ${token}`);
    const path = ["/api/games", encodeURIComponent(id), part].filter(Boolean).join("/");
    const method = body ? "POST" : "GET";
    const response = await fetch(path, {
        method,
        headers,
        signal,
        body: JSON.stringify(body),
        cache: "no-store",
    }).catch(() => {
        throw new Error("the server cannot be reached");
    });
    if (response.ok) return response;
    const answer = await response.json().catch(() => ({}));
    throw new Refusal(response.status, answer.error ?? `the server answered ${response.status}`);
}

/**
 * @param {string} id
 * @param {string} part
 * @param {object} [body] makes it a POST
 */
async function call(id, part, body) {
    return (await request(id, part, body, AbortSignal.timeout(PATIENCE_MS))).json();
}

/** @type {(setup: object) => Promise<State>} */
export const openGame = (setup) => call("", "", setup);

/** @type {(id: string) => Promise<State>} */
export const fetchState = (id) => call(id, "");

/** @type {(id: string) => Promise<{positions: View[]}>} */
export const fetchHistory = (id) => call(id, "history");

/** @type {(id: string, verb: string, body?: object) => Promise<State>} */
export const sendOrder = (id, verb, body = {}) => call(id, verb, body);

/**
 * Reads events until the stream ends or falls silent. EventSource could not send the token.
 * @param {string} id
 * @param {AbortController} control
 * @param {(state: State, isFirst: boolean) => void} onState
 */
async function readEvents(id, control, onState) {
    const startWatchdog = () => setTimeout(() => control.abort(), PATIENCE_MS);
    let watchdog = startWatchdog();
    try {
        const response = await request(id, "events", undefined, control.signal);
        const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
        let unfinished = "";
        let count = 0;
        for (let chunk; (chunk = await reader?.read())?.value;) {
            clearTimeout(watchdog);
            watchdog = startWatchdog();
            const events = (unfinished + chunk.value).split("\n\n");
            unfinished = events.pop() ?? "";
            for (const event of events.filter((text) => text.startsWith("data: ")))
                onState(JSON.parse(event.slice("data: ".length)), count++ === 0);
        }
        throw new Error("the server has stopped");
    } finally {
        clearTimeout(watchdog);
        control.abort();
    }
}

/**
 * Follows a game for as long as the page lives, or until the server says that there is none.
 * A browser allows six connections to a host, so a hidden tab gives its own up and polls.
 * @param {string} id
 * @param {(state: State, isFirst: boolean) => void} onState `isFirst` on each new connection
 * @param {(error: unknown) => void} onTrouble
 * @returns {() => void} connects afresh, as after taking a seat
 */
export function follow(id, onState, onTrouble) {
    let control = new AbortController();
    let restartWanted = false;
    let wake = () => {};
    let retryMs = FIRST_RETRY_MS;

    /** @type {(milliseconds: number) => Promise<void>} */
    const rest = (milliseconds) =>
        Promise.race([pause(milliseconds), new Promise((resolve) => (wake = () => resolve(0)))]);

    /** @type {typeof onState} */
    function deliver(state, isFirst) {
        retryMs = FIRST_RETRY_MS;
        onState(state, isFirst);
    }

    function restart() {
        restartWanted = true;
        control.abort();
        wake();
    }

    async function run() {
        for (;;) {
            control = new AbortController();
            restartWanted = false;
            try {
                if (document.hidden) deliver(await fetchState(id), true);
                else await readEvents(id, control, deliver);
                if (!restartWanted) await rest(BACKGROUND_POLL_MS);
            } catch (error) {
                if (restartWanted) continue;
                onTrouble(error);
                if (error instanceof Refusal && error.status === 404) return;
                await rest(retryMs);
                retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
            }
        }
    }

    document.addEventListener("visibilitychange", restart);
    addEventListener("online", restart);
    addEventListener("offline", () => control.abort());
    run();
    return restart;
}
