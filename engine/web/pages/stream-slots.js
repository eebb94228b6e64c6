// A browser opens six connections to a host, for all its windows together. So only the windows
// that were used last may hold one open for events.

const SLOTS = 3;

export class StreamSlot {
    #name = Math.random();
    /** @type {Set<number>} the windows that have claimed a slot since this one did */
    #later = new Set();
    /** The page is frozen or has been left, and should not be heard from. */
    isParked = false;
    /** @type {BroadcastChannel | null} */
    #channel = null;
    #onChange;

    /** @param {() => void} onChange called when `isHeld` or `isParked` changes */
    constructor(onChange) {
        this.#onChange = onChange;
        for (const type of ["focus", "pageshow"]) addEventListener(type, () => this.#claim());
        addEventListener("pagehide", () => this.#release());
        document.addEventListener("freeze", () => this.#release());
        document.addEventListener("resume", () => this.#claim());
        document.addEventListener("visibilitychange", () => document.hidden || this.#claim());
        this.#claim();
    }

    get isHeld() {
        return !this.isParked && this.#later.size < SLOTS;
    }

    /** @param {() => void} change */
    #apply(change) {
        const { isHeld, isParked } = this;
        change();
        if (this.isHeld !== isHeld || this.isParked !== isParked) this.#onChange();
    }

    #claim() {
        this.#channel ??= new BroadcastChannel("torres.streams");
        this.#channel.onmessage = ({ data: { name, claims } }) =>
            this.#apply(() => (claims ? this.#later.add(name) : this.#later.delete(name)));
        this.#channel.postMessage({ name: this.#name, claims: true });
        this.#apply(() => {
            this.#later.clear();
            this.isParked = false;
        });
    }

    #release() {
        this.#channel?.postMessage({ name: this.#name, claims: false });
        this.#channel?.close();
        this.#channel = null;
        this.#apply(() => (this.isParked = true));
    }
}
