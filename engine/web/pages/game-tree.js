// A game with its variations, comments and glyphs, to and from the server's list of PGN items.

/** A move with the position after it. The root has no move. */
export class TreeNode {
    /** @type {TreeNode[]} the main continuation first */
    children = [];
    /** @type {Note[]} what stands before the first move of a variation */
    before = [];
    /** @type {Note[]} */
    notes = [];

    /**
     * @param {TreeNode | null} parent
     * @param {PlayedMove} played
     */
    constructor(parent, { move, san, position }) {
        this.parent = parent;
        this.move = move;
        this.san = san;
        this.position = position;
    }

    /**
     * The child for a move, which is added if it is new.
     * @param {PlayedMove} played
     */
    follow(played) {
        return this.children.find(({ move }) => move === played.move) ?? this.add(played);
    }

    /** @param {PlayedMove} played */
    add(played) {
        const child = new TreeNode(this, played);
        this.children.push(child);
        return child;
    }

    /** This node and those that lead to it, the root last. */
    *lineage() {
        for (let node = /** @type {TreeNode | null} */ (this); node; node = node.parent) yield node;
    }

    /** This node and its main continuation. */
    *mainLine() {
        for (let node = /** @type {TreeNode} */ (this); node; node = node.children[0]) yield node;
    }

    get isInMainLine() {
        return [...this.lineage()].every(
            (node) => !node.parent || node.parent.children[0] === node,
        );
    }

    makeMainLine() {
        for (const node of this.lineage())
            node.parent?.children.sort((a, b) => Number(b === node) - Number(a === node));
    }

    remove() {
        this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    }
}

/**
 * @param {Board} position
 * @param {Item[]} items
 */
export function treeFrom(position, items) {
    const root = new TreeNode(null, { move: "", san: "", position });
    /** @type {TreeNode[]} where each open variation returns to */
    const open = [];
    /** @type {Note[] | null} while a variation has no move yet */
    let before = null;
    let node = root;
    for (const item of items) {
        if (item === "(") {
            open.push(node);
            node = node.parent ?? root;
            before = [];
        } else if (item === ")") {
            node = open.pop() ?? root;
            node.notes.push(...(before ?? []));
            before = null;
        } else if ("move" in item) {
            node = node.add(item);
            node.before = before ?? [];
            before = null;
        } else {
            (before ?? node.notes).push(item);
        }
    }
    return root;
}

/**
 * The tree in the order of PGN.
 * @param {TreeNode} root
 */
export function flatten(root) {
    /** @type {(TreeNode | Note | "(" | ")")[]} */
    const items = [];
    /** @param {TreeNode} start */
    function addLine(start) {
        for (const node of start.mainLine()) {
            items.push(...node.before, ...(node.parent ? [node] : []), ...node.notes);
            for (const variation of node === start ? [] : (node.parent?.children.slice(1) ?? [])) {
                items.push("(");
                addLine(variation);
                items.push(")");
            }
        }
    }
    addLine(root);
    return items;
}

/**
 * @param {TreeNode} root
 * @returns {Item[]}
 */
export function itemsOf(root) {
    return flatten(root).map((item) =>
        item instanceof TreeNode
            ? { move: item.move, san: item.san, position: item.position }
            : item,
    );
}
