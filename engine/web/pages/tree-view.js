// The analysis board's moves, with variations in brackets as in a book.

import { element, make } from "./dom.js";
import { TreeNode, flatten } from "./game-tree.js";
import { GLYPHS, moveNumber, spokenMove } from "./labels.js";

export class TreeView {
    /** @type {Map<TreeNode, HTMLElement>} */
    #buttons = new Map();
    #onSelect;

    /** @param {(node: TreeNode) => void} onSelect */
    constructor(onSelect) {
        this.#onSelect = onSelect;
    }

    /**
     * @param {TreeNode} node
     * @param {boolean} followsMove
     */
    #button(node, followsMove) {
        const number = moveNumber(node.parent?.position.fen ?? "", 0, !followsMove);
        const button = make("button", "", number + node.san);
        button.tabIndex = -1;
        button.ariaLabel = number + spokenMove(node.san);
        button.onclick = () => this.#onSelect(node);
        this.#buttons.set(node, button);
        return button;
    }

    /** @param {TreeNode} root */
    draw(root) {
        /** @type {HTMLElement} */
        let line = element("tree");
        let followsMove = false;
        line.replaceChildren();
        this.#buttons.clear();
        for (const item of flatten(root)) {
            if (item instanceof TreeNode) {
                line.append(this.#button(item, followsMove), " ");
            } else if (item === "(") {
                line = line.appendChild(make("div", "variation"));
            } else if (item === ")") {
                line = line.parentElement ?? line;
            } else if ("glyph" in item) {
                (line.lastElementChild ?? line).append(GLYPHS[item.glyph] ?? ` $${item.glyph}`);
                continue;
            } else {
                // Commands such as [%clk 0:03:00] are for programs. They are kept, but not shown.
                const text = item.comment.replace(/\[%[^\]]*\]/g, "").trim();
                if (!text) continue;
                line.append(make("span", "comment", text), " ");
            }
            followsMove = item instanceof TreeNode;
        }
    }

    /** @param {TreeNode} current */
    highlight(current) {
        const tree = element("tree");
        const button = this.#buttons.get(current);
        tree.querySelector("[aria-current]")?.removeAttribute("aria-current");
        if (button) button.ariaCurrent = "step";
        tree.scrollTop = button ? button.offsetTop - tree.clientHeight / 2 : 0;
    }
}
