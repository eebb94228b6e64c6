// What torres-robot sends: see docs/robot-phone.md.

type Point = [number, number];

interface RobotPrompt {
    kind: "guess" | "put-right" | "shifted" | "in-the-way" | "confirm" | "stopped" | "halted";
    text: string;
    squares: string[];
    guesses: NamedMove[];
}

interface RobotCamera {
    lost: boolean;
    corners: Point[];
    quality: { name: string; good: boolean; text: string }[];
}

interface Transfer {
    piece: string;
    from: string | null;
    to: string | null;
}

interface RobotState {
    version: number;
    stage:
        | "set-up"
        | "checking"
        | "person"
        | "thinking"
        | "arm-ready"
        | "arm-moving"
        | "arm-paused"
        | "over";
    stopped: boolean;
    stops: number;
    picture: number;
    you: Color;
    opponent: string;
    files: number;
    ranks: number;
    result: Result;
    ending: string;
    notice: string | null;
    start_fen: string;
    moves: string[];
    position: Board & { legal: string[] };
    transfers: Transfer[];
    settings: { color: string; clock: string; level?: number };
    correction?: { fen: string; legal: string[] };
    clock?: Pick<Clock, "white_ms" | "black_ms" | "running">;
    prompt?: RobotPrompt;
    camera?: RobotCamera;
    simulated_hand?: boolean;
}
