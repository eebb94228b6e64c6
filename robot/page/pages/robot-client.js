// Requests to torres-robot. The state is polled, so a phone that wakes has nothing to catch up on.

import { ApiError, isTransient, request } from "./api.js";
import { pause } from "./dom.js";

const POLL_MS = 250;
const TIMEOUT_MS = 4000;

/** @type {(path: string, body?: object) => Promise<Response>} a body makes a POST */
export const call = (path, body) =>
    request(path, { body, token: location.hash.slice(1), signal: AbortSignal.timeout(TIMEOUT_MS) });

/**
 * Keeps trying, since a Stop that arrives late still does no harm.
 * @param {(message: string) => void} onTrouble
 */
export async function stop(onTrouble) {
    for (;;) {
        try {
            await call("stop", {});
            return;
        } catch (error) {
            onTrouble("Stop has not reached the robot. If the arm is moving, cut its power.");
            if (!isTransient(error)) return;
            await pause(POLL_MS);
        }
    }
}

/**
 * @param {(state: RobotState) => void} onState
 * @param {(message: string) => void} onTrouble
 */
export async function follow(onState, onTrouble) {
    for (; ; await pause(POLL_MS)) {
        if (document.hidden) continue;
        const state = await call("state")
            .then((response) => response.json())
            .catch((error) =>
                onTrouble(
                    error instanceof ApiError && error.status === 403
                        ? "Open the whole link that torres-robot printed, or scan its QR code."
                        : "The robot cannot be reached, so Stop will not work. Trying again…",
                ),
            );
        if (state) onState(state);
    }
}
