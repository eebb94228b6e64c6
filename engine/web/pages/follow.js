// Keeps a page up to date with its game, through lost connections and restarts of the server.

import { TIMEOUT_MS, gamePath, isNoSuchGame, readEvents, request } from "./api.js";
import { pause } from "./dom.js";
import { tokenFor } from "./storage.js";
import { StreamSlot } from "./stream-slots.js";

const POLL_MS = 500;
const HIDDEN_POLL_MS = 4000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

/**
 * Follows a game for as long as the page lives, or until the server says that there is none.
 * @param {string} id
 * @param {(state: State, isFirst: boolean) => void} onState `isFirst` after each interruption
 * @param {(error: unknown) => void} onError
 * @returns {() => void} connects afresh, as after taking a seat
 */
export function follow(id, onState, onError) {
    let control = new AbortController();
    let restartWanted = false;
    let isFirst = true;
    let wake = () => {};
    let retryMs = FIRST_RETRY_MS;
    const slot = new StreamSlot(restart);

    /** @type {(milliseconds: number) => Promise<void>} */
    const sleep = (milliseconds) =>
        Promise.race([pause(milliseconds), new Promise((resolve) => (wake = () => resolve(0)))]);

    /** @param {State} state */
    function deliver(state) {
        retryMs = FIRST_RETRY_MS;
        onState(state, isFirst);
        isFirst = false;
    }

    function restart() {
        restartWanted = true;
        control.abort();
        wake();
    }

    async function poll() {
        deliver(await (await request(gamePath(id, "poll"), { token: tokenFor(id) })).json());
        if (!restartWanted) await sleep(document.hidden ? HIDDEN_POLL_MS : POLL_MS);
    }

    /** Reads until the stream ends or falls silent. */
    async function stream() {
        const startWatchdog = () => setTimeout(() => control.abort(), TIMEOUT_MS);
        const options = { token: tokenFor(id), signal: control.signal };
        let watchdog = startWatchdog();
        try {
            for await (const state of readEvents(gamePath(id, "events"), options)) {
                clearTimeout(watchdog);
                watchdog = startWatchdog();
                if (state) deliver(state);
            }
            throw new Error("the server has stopped");
        } finally {
            clearTimeout(watchdog);
            control.abort();
        }
    }

    async function run() {
        for (;;) {
            control = new AbortController();
            restartWanted = false;
            try {
                if (slot.isParked) await sleep(HIDDEN_POLL_MS);
                else await (slot.isHeld ? stream() : poll());
            } catch (error) {
                if (restartWanted) continue;
                isFirst = true;
                onError(error);
                if (isNoSuchGame(error)) return;
                await sleep(retryMs);
                retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
            }
        }
    }

    addEventListener("online", restart);
    addEventListener("offline", () => control.abort());
    run();
    return restart;
}
