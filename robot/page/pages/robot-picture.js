// The camera's picture, the grid over it, and the corners that can be dragged.

import { element, make, makeSvg, typed } from "./dom.js";
import { capitalize } from "./labels.js";
import { call } from "./robot-client.js";

const HANDLE_SHARE = 0.055; // Of the picture's width: a radius that a finger can hit.
const SETTLING_MS = 1500;

/** @type {Record<string, Point>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The perspective map from the unit square to four corners.
 * @param {Point[]} corners
 * @returns {(u: number, v: number) => Point}
 */
function homography([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
    const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
    const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
    const g = (sx * (y3 - y2) - sy * (x3 - x2)) / area;
    const h = (sy * (x1 - x2) - sx * (y1 - y2)) / area;
    return (u, v) => {
        const weight = g * u + h * v + 1;
        return [
            (x0 + (x1 * (g + 1) - x0) * u + (x3 * (h + 1) - x0) * v) / weight,
            (y0 + (y1 * (g + 1) - y0) * u + (y3 * (h + 1) - y0) * v) / weight,
        ];
    };
}

/**
 * @param {Point[]} corners
 * @param {number} files
 * @param {number} ranks
 */
function gridPath(corners, files, ranks) {
    const at = homography(corners);
    const lines = [];
    for (let i = 0; i <= files; i++) lines.push([at(i / files, 0), at(i / files, 1)]);
    for (let i = 0; i <= ranks; i++) lines.push([at(0, i / ranks), at(1, i / ranks)]);
    if (!lines.flat(2).every(Number.isFinite)) return "";
    return lines.map(([from, to]) => `M${from}L${to}`).join("");
}

export class CameraView {
    #canvas = typed("picture", HTMLCanvasElement);
    #svg = /** @type {SVGSVGElement} */ (document.querySelector("#grid"));
    #path = makeSvg("path", {});
    #handles = [0, 1, 2, 3].map((index) => this.#makeHandle(index));
    /** @type {RobotState | null} */
    #state = null;
    /** @type {Point[] | null} the person's corners, which count until the robot has them */
    #edited = null;
    #editedUntil = 0;
    #shownPicture = 0;
    #isLoading = false;
    #onCorners;

    /** @param {(corners: string) => void} onCorners */
    constructor(onCorners) {
        this.#onCorners = onCorners;
        this.#svg.append(this.#path, ...this.#handles);
        element("find").onclick = () => {
            this.#edited = null;
            onCorners("");
        };
    }

    /** @param {RobotState} state */
    show(state) {
        this.#state = state;
        if (state.camera?.corners.length && performance.now() > this.#editedUntil)
            this.#edited = null;
        if (state.picture !== this.#shownPicture && !this.#isLoading) this.#load(state.picture);
        this.#drawGrid();
        const checks = (state.camera?.quality ?? []).map(({ name, good, text }) =>
            make("li", good ? "good" : "", make("b", "", capitalize(name)), `: ${text}`),
        );
        element("quality").replaceChildren(...checks);
    }

    /** @param {number} number */
    async #load(number) {
        this.#isLoading = true;
        const image = await call("picture")
            .then(async (response) => createImageBitmap(await response.blob()))
            .catch(() => null); // The state's poll tells of any trouble, and this is tried again.
        this.#isLoading = false;
        if (!image) return;
        this.#shownPicture = number;
        this.#canvas.width = image.width;
        this.#canvas.height = image.height;
        this.#canvas.getContext("2d")?.drawImage(image, 0, 0);
        image.close();
        this.#drawGrid();
    }

    /** @returns {Point[]} */
    #corners() {
        const { width, height } = this.#canvas;
        const found = this.#state?.camera?.corners ?? [];
        const [left, right, top, bottom] = [0.2 * width, 0.8 * width, 0.15 * height, 0.85 * height];
        if (this.#edited || found.length) return this.#edited ?? found;
        return [
            [left, bottom],
            [right, bottom],
            [right, top],
            [left, top],
        ];
    }

    #drawGrid() {
        if (!this.#state?.camera) return;
        const { files, ranks, stage, camera } = this.#state;
        const { width, height } = this.#canvas;
        const isEditable = stage === "set-up";
        const corners = this.#corners();
        const lastFile = "abcdefgh"[files - 1];
        const names = ["a1", `${lastFile}1`, `${lastFile}${ranks}`, `a${ranks}`];
        this.#svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
        this.#svg.classList.toggle("editable", isEditable);
        this.#svg.style.display = isEditable ? "" : "none";
        this.#path.setAttribute("d", gridPath(corners, files, ranks));
        this.#path.classList.toggle("unsure", camera.corners.length === 0);
        this.#handles.forEach((handle, index) => {
            const place = `translate(${corners[index]}) scale(${(HANDLE_SHARE * width) / 20})`;
            handle.setAttribute("transform", place);
            handle.setAttribute("aria-label", `Corner ${names[index]}; arrow keys move it`);
            handle.children[1].textContent = names[index];
        });
    }

    /**
     * @param {number} index
     * @param {Point} point
     */
    #place(index, [x, y]) {
        const { width, height } = this.#canvas;
        this.#edited = [...this.#corners()];
        this.#edited[index] = [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
        this.#editedUntil = Infinity;
        this.#drawGrid();
    }

    #commit() {
        if (!this.#edited || this.#editedUntil !== Infinity) return;
        this.#editedUntil = performance.now() + SETTLING_MS;
        this.#onCorners(this.#edited.map((point) => point.map((at) => at.toFixed(1))).join(" "));
    }

    /** @param {number} index */
    #makeHandle(index) {
        const parts = [makeSvg("circle", { r: "20" }), makeSvg("text", {})];
        const handle = makeSvg("g", { class: "corner", tabindex: "0", role: "button" }, ...parts);
        handle.onpointerdown = (down) => {
            const [x, y] = this.#corners()[index];
            const scale = this.#canvas.width / this.#canvas.clientWidth;
            handle.setPointerCapture(down.pointerId);
            // By the finger's travel, so that the corner need not be under it.
            handle.onpointermove = ({ clientX, clientY }) =>
                this.#place(index, [
                    x + (clientX - down.clientX) * scale,
                    y + (clientY - down.clientY) * scale,
                ]);
        };
        handle.onpointerup = handle.onpointercancel = () => {
            handle.onpointermove = null;
            this.#commit();
        };
        handle.onkeydown = (event) => {
            const [x, y] = this.#corners()[index];
            const step = STEPS[event.key];
            if (!step) return;
            event.preventDefault();
            this.#place(index, [x + step[0], y + step[1]]);
        };
        handle.onkeyup = () => this.#commit();
        return handle;
    }
}
