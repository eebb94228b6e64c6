// What the server sends (docs/web-api.md), and the parts of cm-chessboard that the pages use.

type Color = "white" | "black";
type Mode = "engine" | "local" | "online" | "imported";
type Result = "*" | "1-0" | "0-1" | "1/2-1/2";

interface Board {
    fen: string;
    last: string | null;
    check: string | null;
}

/** The board after some ply of a game. */
interface BoardView extends Board {
    captured: Record<Color, string>;
    lead: number;
}

interface Clock {
    base_ms: number;
    increment_ms: number;
    white_ms: number;
    black_ms: number;
    running: Color | null;
}

interface Seat {
    name: string;
    kind: "person" | "engine" | "empty";
    present: boolean;
}

interface Outline {
    id: string;
    created_at: number;
    mode: Mode;
    level: number | null;
    you: Color[];
    seats: Record<Color, Seat>;
    position: Board;
    turn: Color;
    clock: Clock | null;
    result: Result;
    ending: string | null;
}

interface Summary extends Outline {
    plies: number;
}

interface State extends Outline {
    version: number;
    token?: string;
    invitation?: string;
    spectators: number;
    start_fen: string;
    moves: string[];
    position: BoardView;
    legal: string[];
    claim: "threefold" | "fifty-moves" | null;
    claim_win_in_ms: number | null;
    draw_offers: Color[];
    rematch_offers: Color[];
    rematch: string | null;
}

// ---- Analysis

interface NamedMove {
    move: string;
    san: string;
}

interface PlayedMove extends NamedMove {
    position: Board;
}

interface PlayedLine {
    line: PlayedMove[];
    position: Board;
    legal: string[];
}

interface Score {
    cp?: number;
    mate?: number;
}

interface EngineReport {
    depth: number;
    lines: (Score & { moves: NamedMove[] })[];
}

type Note = { glyph: number } | { comment: string };
type Item = PlayedMove | Note | "(" | ")";

interface GameRecord {
    tags: [string, string][];
    fen: string;
    result: Result;
    items: ({ move: string } | Note | "(" | ")")[];
}

interface ImportedGame extends Pick<GameRecord, "tags" | "result"> {
    position: Board;
    items: Item[];
    titles: string[];
    warning: string | null;
    /** In place of the game, if it is one of several and cannot be read. */
    problem?: string;
}

type SavedAnalysis = Omit<ImportedGame, "titles" | "warning"> & { isEdited?: boolean };

// ---- Review

type Verdict = "inaccuracy" | "mistake" | "blunder";
type SideReview = Record<Verdict, number> & { accuracy: number | null };

interface ReviewedPosition extends Score {
    chances: number;
    /** On the move that led here. */
    mark?: { verdict: Verdict; comment: string; better: NamedMove[]; refutation: NamedMove[] };
}

interface Puzzle {
    fen: string;
    goal: "win" | "save";
    line: NamedMove[];
}

interface ReviewProgress {
    status: "waiting" | "running";
    progress: number;
}

interface Review {
    status: "done";
    sides: Record<Color, SideReview>;
    positions: ReviewedPosition[];
    puzzles: Puzzle[];
}

declare module "*/Chessboard.js" {
    export interface Marker {
        class: string;
        slice: string;
    }
    export interface MoveInputEvent {
        type: string;
        squareFrom: string;
        squareTo: string | null;
    }
    export class Chessboard {
        constructor(context: HTMLElement, props: object);
        setPosition(fen: string, animated?: boolean): Promise<void>;
        movePiece(from: string, to: string, animated?: boolean): Promise<void>;
        setPiece(square: string, piece: string | null): Promise<void>;
        getPosition(): string;
        getPiece(square: string): string | null;
        setOrientation(color: "w" | "b"): Promise<void>;
        getOrientation(): "w" | "b";
        enableMoveInput(handler: (event: MoveInputEvent) => boolean, color: "w" | "b"): void;
        disableMoveInput(): void;
        cancelMoveInput(): void;
        addMarker(type: Marker, square: string): void;
        removeMarkers(type: Marker): void;
        addArrow(type: { class: string }, from: string, to: string): void;
        removeArrows(): void;
    }
}

declare module "*/Markers.js" {
    export class Markers {}
}

declare module "*/Arrows.js" {
    export class Arrows {}
}
