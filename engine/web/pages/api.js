// Requests to the server. Every address is relative, so that a proxy may add a path in front.

import { tokenFor } from "./storage.js";

export const TIMEOUT_MS = 25000; // The server sends a heartbeat every ten seconds.

/** The server answered with an error. A proxy's answer in its place is a plain Error. */
export class ApiError extends Error {
    /**
     * @param {number} status
     * @param {string} message
     */
    constructor(status, message) {
        super(message);
        this.status = status;
    }
}

/** @type {(error: unknown) => boolean} whether the same request may succeed later */
export const isTransient = (error) =>
    !(error instanceof ApiError) || error.status === 429 || error.status >= 500;

/** @type {(error: unknown) => boolean} */
export const isNoSuchGame = (error) =>
    error instanceof ApiError && error.message.startsWith("there is no such game");

/** @typedef {{body?: object, token?: string, signal?: AbortSignal}} Options a body makes a POST */

/**
 * @param {string} path below api/
 * @param {Options} options
 */
export async function request(path, { body, token, signal = AbortSignal.timeout(TIMEOUT_MS) }) {
    const headers = new Headers(body && { "Content-Type": "application/json" });
    if (token) headers.set("Authorization", `Bearer ${token}`);
    const response = await fetch(`api/${path}`, {
        method: body ? "POST" : "GET",
        headers,
        signal,
        body: JSON.stringify(body),
        cache: "no-store",
    }).catch(() => {
        throw new Error("the server cannot be reached");
    });
    if (response.ok) return response;
    const answer = await response.json().catch(() => null);
    if (typeof answer?.error === "string") throw new ApiError(response.status, answer.error);
    throw new Error(`the server answered ${response.status}`);
}

/**
 * Yields server-sent events, and null for each heartbeat. EventSource could send neither a token
 * nor a body.
 * @param {string} path
 * @param {Options} options
 */
export async function* readEvents(path, options) {
    const response = await request(path, options);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk; (chunk = await reader?.read())?.value;) {
        const events = (unfinished + chunk.value).split("\n\n");
        unfinished = events.pop() ?? "";
        for (const event of events)
            yield event.startsWith("data: ") ? JSON.parse(event.slice("data: ".length)) : null;
    }
}

/** @type {(id: string, part: string) => string} */
export const gamePath = (id, part) => `games/${encodeURIComponent(id)}${part && "/"}${part}`;

/** @type {(path: string, body: object) => Promise<any>} */
const post = async (path, body) => (await request(path, { body })).json();

/** @type {(id: string, part: string, body?: object) => Promise<any>} */
const callGame = async (id, part, body) =>
    (await request(gamePath(id, part), { body, token: tokenFor(id) })).json();

/** @type {(settings: object) => Promise<State>} */
export const createGame = (settings) => post("games", settings);

/** @type {(ids: string[]) => Promise<{games: Summary[]}>} */
export const fetchSummaries = (ids) =>
    post("game-list", { seats: Object.fromEntries(ids.map((id) => [id, tokenFor(id) ?? ""])) });

/** @type {(id: string) => Promise<State>} */
export const fetchState = (id) => callGame(id, "");

/** @type {(id: string) => Promise<{positions: BoardView[]}>} */
export const fetchHistory = (id) => callGame(id, "history");

/** @type {(id: string) => Promise<string>} */
export const fetchPgn = async (id) => (await request(gamePath(id, "pgn"), {})).text();

/** @type {(id: string, action: string, body?: object) => Promise<State>} */
export const sendAction = (id, action, body = {}) => callGame(id, action, body);

/** @type {(id: string) => Promise<NamedMove>} */
export const fetchHint = (id) => callGame(id, "hint", {});

/** @type {(id: string) => Promise<Review | ReviewProgress>} starts it, if nobody has */
export const requestReview = (id) => callGame(id, "review", {});

/** @type {(fen: string, moves?: string[]) => Promise<PlayedLine>} */
export const playMoves = (fen, moves = []) => post("analysis/moves", { fen, moves });

/** @type {(pgn: string, game: number) => Promise<ImportedGame>} */
export const importPgn = (pgn, game) => post("analysis/import", { pgn, game });

/** @type {(body: GameRecord) => Promise<Blob>} */
export const exportPgn = async (body) => (await request("analysis/export", { body })).blob();

/** @type {(record: GameRecord) => Promise<State>} */
export const saveGame = (record) => post("analysis/save", record);
