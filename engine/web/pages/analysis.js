// The analysis board. The server knows the rules and PGN; this page keeps the tree of moves.

import { exportPgn, fetchPgn, fetchState, importPgn, playMoves, saveGame } from "./api.js";
import { START_FEN, createBoard, showView, turnBoard } from "./board.js";
import { confirmed } from "./dialogs.js";
import { element, make, reveal, setText, typed } from "./dom.js";
import { EngineLines } from "./engine-lines.js";
import { itemsOf, treeFrom } from "./game-tree.js";
import { gameFromFen, wireImportForm } from "./import-form.js";
import { capitalize, errorText, isOver, moverIn, opponentOf, spokenMove } from "./labels.js";
import { MoveInput, wireTypedMove } from "./move-input.js";
import { PositionEditor } from "./position-editor.js";
import { loadAnalysis, saveAnalysis, saveToken } from "./storage.js";
import { createToolbar, enableSteps } from "./toolbar.js";
import { TreeView } from "./tree-view.js";

/** @import { TreeNode } from "./game-tree.js" */

const START = { fen: `${START_FEN} w KQkq - 0 1`, last: null, check: null };
const SETTLE_MS = 40; // A held arrow key sends no request for the positions that it passes.

class AnalysisPage {
    /** The id of the game that the address names, under which the work is kept. */
    #key = "";
    /** @type {Pick<GameRecord, "tags" | "result">} */
    #header = { tags: [], result: "*" };
    #root = treeFrom(START, []);
    #node = this.#root;
    /** Whether there is work that has not been exported. */
    #isEdited = false;
    #timer = 0;
    /** @type {Color} */
    #bottom = "white";
    #board = createBoard(element("board"), START_FEN);
    #input = new MoveInput(this.#board, (move) => (move ? this.#play(move) : this.#go(this.#node)));
    #tree = new TreeView((node) => this.#go(node));
    #engine = new EngineLines(this.#board, (move) => this.#play(move));
    #editor = new PositionEditor(this.#board, async (fen) => this.#replace(await gameFromFen(fen)));

    /** @param {URLSearchParams} query */
    constructor(query) {
        createToolbar();
        wireImportForm((game) => this.#replace(game));
        wireTypedMove((move) => this.#play(move));
        this.#wireSteps();
        this.#wireActions();
        if (query.get("side") === "black") element("flip").click();
        this.#attempt(() => this.#restore(query.get("game"), query.get("ply")));
    }

    #wireSteps() {
        element("to-start").onclick = () => this.#go(this.#root);
        element("back").onclick = () => this.#go(this.#node.parent ?? this.#root);
        element("forward").onclick = () => this.#go(this.#node.children[0] ?? this.#node);
        element("to-end").onclick = () => this.#go([...this.#node.mainLine()].pop() ?? this.#node);
        element("flip").onclick = () =>
            turnBoard(this.#board, (this.#bottom = opponentOf(this.#bottom)));
        element("next-line").onclick = () => {
            const branch = this.#branch();
            const lines = branch?.parent?.children;
            if (lines) this.#go(lines[(lines.indexOf(branch) + 1) % lines.length]);
        };
    }

    #wireActions() {
        const fen = typed("fen", HTMLInputElement);
        fen.onfocus = () => fen.select();
        element("promote").onclick = () => {
            this.#node.makeMainLine();
            this.#changed(this.#node);
        };
        element("delete").onclick = () => this.#deleteFromHere();
        element("export").onclick = () => this.#attempt(() => this.#export());
        element("to-review").onclick = () => this.#attempt(() => this.#review());
        element("open-import").onclick = () => this.#showPanel("import");
        element("open-editor").onclick = () => this.#showPanel("editor");
        for (const id of ["cancel-import", "cancel-editor"])
            element(id).onclick = () => this.#showPanel("explorer");
    }

    /**
     * @param {() => Promise<void>} step
     * @returns {Promise<boolean>} whether it succeeded
     */
    async #attempt(step) {
        setText(element("notice"), "");
        try {
            await step();
            return true;
        } catch (error) {
            setText(element("notice"), errorText(error));
            return false;
        }
    }

    /**
     * @param {string | null} id
     * @param {string | null} ply
     */
    async #restore(id, ply) {
        const saved = id ? loadAnalysis(id) : null;
        this.#load(loadAnalysis("") ?? { ...this.#header, position: START, items: [] });
        if (id) {
            if (!saved && !isOver(await fetchState(id)))
                throw new Error("that game is still being played");
            this.#load(saved ?? (await importPgn(await fetchPgn(id), 0)));
            this.#key = id;
        }
        const line = [...this.#root.mainLine()];
        this.#go(line[Number(ply ?? Infinity)] ?? line[line.length - 1]);
    }

    /** @param {SavedAnalysis} game */
    #load({ tags, result, position, items, isEdited = false }) {
        const tag = new Map(tags);
        const names = [tag.get("White") ?? "?", tag.get("Black") ?? "?"];
        this.#header = { tags, result };
        this.#root = this.#node = treeFrom(position, items);
        this.#isEdited = isEdited;
        setText(element("title"), names.join("") === "??" ? "Analysis board" : names.join(" – "));
        this.#tree.draw(this.#root);
        this.#showPanel("explorer");
    }

    /** @param {ImportedGame} game */
    async #replace(game) {
        const question = "Discard the moves that you have not exported?";
        const isAtRisk = this.#key ? loadAnalysis("")?.isEdited : this.#isEdited;
        if (isAtRisk && !(await confirmed(question, "Discard", "Keep"))) return;
        this.#key = "";
        history.replaceState(null, "", "analysis");
        this.#load(game);
        setText(element("notice"), game.warning ? errorText(game.warning) : "");
        this.#save();
    }

    #save() {
        const game = { ...this.#header, position: this.#root.position, items: itemsOf(this.#root) };
        if (!saveAnalysis(this.#key, { ...game, isEdited: this.#isEdited }))
            setText(element("notice"), "This browser cannot keep these moves: export them.");
    }

    /** @param {"explorer" | "import" | "editor"} panel */
    #showPanel(panel) {
        for (const id of ["explorer", "import", "editor"]) element(id).hidden = id !== panel;
        this.#input.onSquare = panel === "editor" ? (square) => this.#editor.toggle(square) : null;
        this.#go(this.#node);
        if (panel === "editor") this.#editor.open(this.#node.position.fen);
        if (panel !== "explorer")
            element(panel === "import" ? "import-text" : "clear-board").focus();
    }

    /** The nearest move, going back, that has an alternative. */
    #branch() {
        return [...this.#node.lineage()].find((node) => (node.parent?.children.length ?? 0) > 1);
    }

    /** @param {TreeNode} node */
    #go(node) {
        this.#node = node;
        this.#input.offer([], "white");
        this.#engine.analyse(null);
        this.#tree.highlight(node);
        showView(this.#board, node.position, !element("explorer").hidden);
        typed("fen", HTMLInputElement).value = node.position.fen;
        setText(element("speech"), spokenMove(node.san));
        enableSteps(node.parent !== null, node.children.length > 0);
        typed("next-line", HTMLButtonElement).disabled = !this.#branch();
        typed("promote", HTMLButtonElement).disabled = node.isInMainLine;
        typed("delete", HTMLButtonElement).disabled = !node.parent;
        typed("to-review", HTMLButtonElement).disabled = this.#root.children.length === 0;
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#offerMoves(node), SETTLE_MS);
    }

    /** @param {TreeNode} node */
    async #offerMoves(node) {
        const { fen, check } = node.position;
        const isCurrent = () => node === this.#node && !element("explorer").hidden;
        try {
            const { legal } = await playMoves(fen);
            const ending = check ? "Checkmate" : "Stalemate";
            if (!isCurrent()) return;
            setText(
                element("status"),
                legal.length ? `${capitalize(moverIn(fen))} to move` : ending,
            );
            this.#input.offer(legal, moverIn(fen));
            this.#engine.analyse(legal.length > 0 ? fen : null);
            reveal({ connection: false });
        } catch (error) {
            setText(element("connection"), errorText(error));
            reveal({ connection: true });
            if (isCurrent()) this.#timer = setTimeout(() => this.#offerMoves(node), 2000);
        }
    }

    /** @param {TreeNode} current */
    #changed(current) {
        this.#isEdited = true;
        this.#tree.draw(this.#root);
        this.#go(current);
        this.#save();
    }

    /** @param {string} move in any notation */
    async #play(move) {
        const from = this.#node;
        const played = await this.#attempt(async () => {
            const { line } = await playMoves(from.position.fen, [move]);
            const known = from.children.length;
            const next = from.follow(line[0]);
            if (from.children.length > known) this.#changed(next);
            else this.#go(next);
        });
        if (!played) this.#go(this.#node);
        return played;
    }

    async #deleteFromHere() {
        const node = this.#node;
        const question = `Delete ${node.san} and all that follows it?`;
        if (node.children.length > 0 && !(await confirmed(question, "Delete", "Keep"))) return;
        node.remove();
        this.#changed(node.parent ?? this.#root);
    }

    /** @returns {GameRecord} */
    #record() {
        const items = itemsOf(this.#root).map((item) =>
            typeof item === "object" && "move" in item ? { move: item.move } : item,
        );
        return { ...this.#header, fen: this.#root.position.fen, items };
    }

    async #export() {
        const href = URL.createObjectURL(await exportPgn(this.#record()));
        Object.assign(make("a", ""), { href, download: "analysis.pgn" }).click();
        this.#isEdited = false;
        this.#save();
    }

    async #review() {
        const { id, token } = await saveGame(this.#record());
        saveToken(id, token);
        location.assign(`review?game=${id}`);
    }
}

new AnalysisPage(new URLSearchParams(location.search));
