// What the server sends (docs/web.md), and the parts of cm-chessboard that the pages use.

type Color = "white" | "black";
type Mode = "engine" | "local" | "online";

/** The board after some ply. */
interface View {
    fen: string;
    last: string | null;
    check: string | null;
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

interface State {
    id: string;
    version: number;
    mode: Mode;
    level: number | null;
    you: Color[];
    token?: string;
    invitation?: string;
    seats: Record<Color, Seat>;
    spectators: number;
    start_fen: string;
    moves: string[];
    position: View;
    turn: Color;
    legal: string[];
    clock: Clock | null;
    result: "*" | "1-0" | "0-1" | "1/2-1/2";
    ending: string | null;
    claim: "threefold" | "fifty-moves" | null;
    draw_offers: Color[];
    rematch_offers: Color[];
    rematch: string | null;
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
        getPiece(square: string): string | null;
        setOrientation(color: "w" | "b"): Promise<void>;
        getOrientation(): "w" | "b";
        enableMoveInput(handler: (event: MoveInputEvent) => boolean, color: "w" | "b"): void;
        disableMoveInput(): void;
        cancelMoveInput(): void;
        addMarker(type: Marker, square: string): void;
        removeMarkers(type: Marker): void;
        addArrow(type: { class: string }, from: string, to: string): void;
    }
}

declare module "*/Markers.js" {
    export class Markers {}
}

declare module "*/Arrows.js" {
    export class Arrows {}
}
