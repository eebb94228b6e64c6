"""A UCI engine that plays its arguments: the first at move 1, and so on. It thinks itself level."""

import sys

number = 0
for line in sys.stdin:
    words = line.split() or [""]
    if words[0] == "uci":
        print("id name Script\nuciok", flush=True)
    elif words[0] == "isready":
        print("readyok", flush=True)
    elif words[0] == "position":
        number = len(line.partition(" moves ")[2].split()) // 2
    elif words[0] == "go":
        move = sys.argv[1 + number]
        print(f"info depth 1 score cp 0 pv {move}\nbestmove {move}", flush=True)
    elif words[0] == "quit":
        break
