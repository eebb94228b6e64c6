// White's winning chances through a game, with a dot on each marked move.

import { element, make, makeSvg } from "./dom.js";

export class EvaluationGraph {
    #cursor = make("span", "graph-cursor");
    #last;

    /**
     * @param {ReviewedPosition[]} positions
     * @param {(ply: number) => void} onPly
     */
    constructor(positions, onPly) {
        const graph = element("graph");
        const last = (this.#last = Math.max(positions.length - 1, 1));
        const curve = positions.map(({ chances }, ply) => `${ply},${100 - chances}`).join(" ");
        const picture = makeSvg("svg", { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none" });
        picture.append(
            makeSvg("polygon", { points: `0,100 ${curve} ${last},100` }),
            makeSvg("path", { d: `M0 50H${last}` }),
        );
        const dots = positions.flatMap(({ chances, mark }, ply) => {
            const dot = make("span", `graph-dot ${mark?.verdict}`);
            dot.style.left = `${(100 * ply) / last}%`;
            dot.style.bottom = `${chances}%`;
            return mark ? [dot] : [];
        });
        graph.replaceChildren(picture, this.#cursor, ...dots);
        graph.ariaValueMax = String(last);
        graph.onpointerdown = graph.onpointermove = ({ buttons, clientX }) => {
            const box = graph.getBoundingClientRect();
            const share = Math.min(Math.max((clientX - box.x) / box.width, 0), 1);
            if (buttons) onPly(Math.round(share * (positions.length - 1)));
        };
    }

    /** @param {number} ply */
    show(ply) {
        this.#cursor.style.left = `${(100 * ply) / this.#last}%`;
        element("graph").ariaValueNow = String(ply);
    }
}
