"""torres-web over HTTP: pushing, guards, limits, and what survives its death."""

import contextlib
import http.client
import json
import os
import random
import re
import resource
import sqlite3
import subprocess
import threading
import time
import unittest
from pathlib import Path

from programs import BUILD, ProgramTest

PATIENCE_S = 120
SAMPLE = Path("tests/engine/web/games-v1.sql")


class ServerTest(ProgramTest):
    def start(self, *options):
        self.server = subprocess.Popen(
            [BUILD / "torres-web", "--port", "0", "--rate", "100000", *options],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(self.stop, self.server)
        line = self.server.stdout.readline()
        self.port = int(re.fullmatch(r"listening on http://127\.0\.0\.1:(\d+)/\n", line)[1])

    def stop(self, server):
        if server.returncode is None:
            server.terminate()
            messages = server.communicate(timeout=PATIENCE_S)[1]
            self.assertEqual(server.returncode, 0, messages)

    def kill(self):
        self.server.kill()
        self.server.communicate()

    def connect(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        self.addCleanup(connection.close)
        return connection

    def request(self, method, path, body=None, headers=None):
        with contextlib.closing(self.connect()) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read().decode()

    def call(self, path, body=None, token="", status=200, **headers):
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"} | headers
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        response, text = self.request(method, f"/api/games{path}", data, headers)
        self.assertEqual(response.status, status, text)
        return json.loads(text)

    def open_game(self, mode="local", **setup):
        return self.call("", {"mode": mode, **setup}, status=201)

    def open_online(self, **setup):
        host = self.open_game("online", **setup)
        return host, self.call(f"/{host['id']}/join", {"invitation": host["invitation"]})

    def move(self, seat, move, ply, **options):
        return self.call(
            f"/{seat['id']}/move", {"move": move, "ply": ply}, seat["token"], **options
        )

    def watch(self, game, token=""):
        connection = self.connect()
        headers = {"Authorization": f"Bearer {token}"}
        connection.request("GET", f"/api/games/{game['id']}/events", headers=headers)
        return connection, connection.getresponse()

    def await_state(self, stream, wanted):
        deadline = time.monotonic() + PATIENCE_S
        for line in stream:
            self.assertLess(time.monotonic(), deadline)
            if line.startswith(b"data: ") and wanted(state := json.loads(line[6:])):
                return state
        self.fail("the stream ended")

    def run_sql(self, script):
        with contextlib.closing(sqlite3.connect(self.folder / "torres-web.db")) as database:
            database.executescript(script)


class PagesTest(ServerTest):
    def test_every_file_of_the_pages_is_embedded(self):
        self.start()
        routes = {f"{name}.html": f"/{name}" for name in ["rules", "play", "review", "analysis"]}
        routes["home.html"] = "/"
        for file in Path("engine/web/pages").iterdir():
            if file.suffix != ".ts":
                response, text = self.request("GET", routes.get(file.name, f"/pages/{file.name}"))
                self.assertEqual(response.status, 404 if file.name == "missing.html" else 200, file)
                self.assertEqual(text, file.read_text())
                self.assertIn("default-src 'self'", response.headers["Content-Security-Policy"])

    def test_an_unchanged_file_is_not_sent_again(self):
        self.start()
        cached = {"If-None-Match": self.request("GET", "/")[0].headers["ETag"]}
        self.assertEqual(self.request("GET", "/", headers=cached)[0].status, 304)
        self.assertEqual(self.request("GET", "/rules", headers=cached)[0].status, 200)

    def test_head_has_no_body_even_for_a_stream(self):
        self.start()
        game = self.open_game()
        connection = self.connect()
        for path in ["/", f"/api/games/{game['id']}/events", "/rules"]:
            connection.request("HEAD", path)
            response = connection.getresponse()
            self.assertEqual((response.status, response.read()), (200, b""))
        self.assertEqual(self.call(f"/{game['id']}")["spectators"], 0)

        head = f"HEAD /api/games/{game['id']}/events HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
        connection.sock.sendall(f"{head}\r\n{head}Connection: close\r\n\r\n".encode())
        with connection.sock.makefile("rb") as wire:
            parts = wire.read().split(b"\r\n\r\n")
        self.assertEqual([part[:12] for part in parts], [b"HTTP/1.1 200", b"HTTP/1.1 200", b""])


class PushTest(ServerTest):
    def test_a_move_reaches_opponent_and_spectator_but_no_secret_does(self):
        self.start()
        host, guest = self.open_online()
        streams = {"black": self.watch(host, guest["token"])[1], "": self.watch(host)[1]}
        self.move(host, "e4", 0)
        for side, stream in streams.items():
            state = self.await_state(stream, lambda state: state["moves"] == ["e4"])
            self.assertEqual("".join(state["you"]), side)
            for secret in [host["token"], guest["token"], host["invitation"]]:
                self.assertNotIn(secret, json.dumps(state))

    def test_one_who_hangs_up_is_seen_to_leave(self):
        self.start()
        host, guest = self.open_online()
        stream = self.watch(host, host["token"])[1]
        connection, _ = self.watch(host, guest["token"])
        self.await_state(stream, lambda state: state["seats"]["black"]["present"])
        connection.close()
        self.await_state(stream, lambda state: not state["seats"]["black"]["present"])

    def test_one_engine_thread_serves_many_games(self):
        self.start("--threads", "1")
        threads = len(os.listdir(f"/proc/{self.server.pid}/task"))
        games = [self.open_game("engine", level=1 + i % 6, color="black") for i in range(12)]
        self.assertEqual(len(os.listdir(f"/proc/{self.server.pid}/task")), threads)
        for game in games:
            self.await_state(self.watch(game)[1], lambda state: len(state["moves"]) == 1)


class GuardTest(ServerTest):
    def test_another_site_cannot_move_even_with_the_token(self):
        self.start("--host", "chess.example")
        game = self.open_game()
        self.move(game, "e4", 0, status=403, Origin="http://other.example")
        self.move(game, "e4", 0, status=403, **{"Sec-Fetch-Site": "cross-site"})
        self.move(game, "e4", 0, status=403, Host="other.example", Origin="http://other.example")
        self.move(game, "e4", 0, status=415, **{"Content-Type": "text/plain"})
        self.assertEqual(self.call(f"/{game['id']}")["moves"], [])
        self.move(game, "e4", 0, Host="chess.example", Origin="https://chess.example")

    def test_a_body_has_a_limit(self):
        self.start()
        headers = {"Content-Type": "application/json"}
        body = '{"mode": "local"}'.ljust(2048)
        self.assertEqual(self.request("POST", "/api/games", body, headers)[0].status, 201)
        announced = headers | {"Content-Length": "2049"}
        self.assertEqual(self.request("POST", "/api/games", None, announced)[0].status, 413)
        with self.assertRaises(ConnectionError):
            self.request("POST", "/api/games", iter([body.encode(), b" "]), headers)
        self.open_game()

    def test_the_rate_has_a_limit(self):
        self.start("--rate", "1")
        self.open_game()
        response, _ = self.request("GET", "/")
        self.assertEqual((response.status, response.headers["Retry-After"]), (429, "1"))

    def test_connections_have_a_limit(self):
        self.start("--connections", "3")
        streams = [self.connect() for _ in range(3)]
        for connection in streams:
            connection.request("GET", "/")
            connection.getresponse().read()
        with self.assertRaises(ConnectionError):
            self.request("GET", "/")

    def test_spectators_have_a_limit_that_leaves_room_for_players(self):
        self.start()
        game = self.open_game()
        statuses = [self.watch(game)[1].status for _ in range(201)]
        self.assertEqual(statuses, [200] * 200 + [503])
        self.assertEqual(self.watch(game, game["token"])[1].status, 200)

    def test_a_full_store_gives_up_only_old_games_without_moves(self):
        self.run_sql(SAMPLE.read_text() + "UPDATE games SET moves = '' WHERE level = 5;")
        self.start("--max-games", "2")
        unplayed = self.open_game()
        self.call("/" + "c" * 12, status=404)
        self.assertIn("limit of 2 games", self.call("", {"mode": "local"}, status=503)["error"])
        self.assertEqual(len(self.call("/" + "a" * 12)["moves"]), 7)
        self.call("/" + unplayed["id"])


class StoreTest(ServerTest):
    def test_a_kill_in_mid_play_loses_no_acknowledged_move(self):
        chance = random.Random(1)
        self.start()
        game = self.open_game()
        for _ in range(4):
            state = self.call(f"/{game['id']}")
            if state["result"] != "*":
                state = game = self.open_game()
            killer = threading.Timer(chance.uniform(0, 0.01), self.server.kill)
            with contextlib.suppress(OSError, http.client.HTTPException):
                while state["legal"]:
                    state = self.move(game, chance.choice(state["legal"]), len(state["moves"]))
                    if killer.ident is None:
                        killer.start()
            killer.join()
            self.kill()
            self.start()
            moves = self.call(f"/{game['id']}")["moves"]
            self.assertEqual(moves[: len(state["moves"])], state["moves"])

    def test_the_engine_takes_up_its_turn_after_a_restart(self):
        self.run_sql(SAMPLE.read_text() + "UPDATE games SET result = '*' WHERE level = 5;")
        self.start()
        self.await_state(self.watch({"id": "c" * 12})[1], lambda state: len(state["moves"]) == 2)

    def test_a_move_that_cannot_be_saved_is_not_played(self):
        self.start()
        game = self.open_game()
        self.move(game, "e4", 0)
        limits = resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        self.assertIn("could not be saved", self.move(game, "e5", 1, status=503)["error"])
        self.assertEqual(self.call(f"/{game['id']}")["moves"], ["e4"])
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, limits)
        self.assertEqual(self.move(game, "c5", 1)["moves"], ["e4", "c5"])

    def test_the_first_schema_is_read(self):
        self.run_sql(SAMPLE.read_text())
        self.start()
        state = self.call("/" + "a" * 12, token="b" * 26)
        self.assertEqual(" ".join(state["moves"]), "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O")
        self.assertEqual((state["you"], state["draw_offers"]), (["black"], ["white"]))
        self.assertEqual(state["seats"]["white"]["name"], "Hôte")
        self.assertEqual(
            state["clock"],
            {
                "base_ms": 3600000,
                "increment_ms": 3000,
                "white_ms": 3500000,
                "black_ms": 3400000,
                "running": "black",
            },
        )
        pgn = self.request("GET", f"/api/games/{'c' * 12}/pgn")[1]
        for part in ['[Date "2023.11.14"]', '[Black "Torres level 5"]', "1. a8=N 0-1"]:
            self.assertIn(part, pgn)

    def test_the_first_schema_is_migrated_with_every_row_unchanged(self):
        def read(query):
            with contextlib.closing(sqlite3.connect(self.folder / "torres-web.db")) as database:
                return database.execute(query).fetchall()

        self.run_sql(SAMPLE.read_text())
        rows = read("SELECT * FROM games")
        self.start()
        deadline = time.monotonic() + PATIENCE_S
        while self.call(f"/{'c' * 12}/review", {})["status"] != "done":
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        self.stop(self.server)
        self.assertEqual(read("SELECT * FROM games"), rows)
        self.assertEqual(read("SELECT id FROM reviews"), [("c" * 12,)])
        self.assertEqual(read("PRAGMA user_version"), [(2,)])

    def test_a_damaged_game_spoils_no_other(self):
        self.run_sql(SAMPLE.read_text() + "UPDATE games SET moves = 'e2e5' WHERE level = 0;")
        self.start()
        self.assertIn("'e2e5' cannot be played", self.call("/" + "a" * 12, status=503)["error"])
        self.call("/" + "c" * 12)

    def test_a_file_that_is_not_ours_is_refused_and_left_alone(self):
        path = self.folder / "torres-web.db"
        for make, cause in [
            (lambda: path.write_text("1. e4 e5\n" * 100), "not a database"),
            (lambda: self.run_sql("CREATE TABLE notes (text);"), "not a database of torres-web"),
            (lambda: self.run_sql(SAMPLE.read_text() + "PRAGMA user_version = 3;"), "version 3"),
        ]:
            make()
            before = path.read_bytes()
            self.assertIn(cause, self.run_program("torres-web", "--port", 0, status=1).stderr)
            self.assertEqual(path.read_bytes(), before)
            path.unlink()

    def test_an_older_file_and_its_journal_are_made_private(self):
        self.start()
        game = self.open_game()
        self.kill()
        files = sorted(self.folder.iterdir())
        self.assertEqual([file.name for file in files], ["torres-web.db", "torres-web.db-wal"])
        for file in files:
            file.chmod(0o664)
        self.start()
        self.move(game, "e4", 0)
        self.assertEqual([file.stat().st_mode & 0o777 for file in files], [0o600, 0o600])

    def test_the_file_is_private_and_serves_one_server(self):
        for _ in range(2):
            self.start()
            self.assertEqual((self.folder / "torres-web.db").stat().st_mode & 0o777, 0o600)
            second = self.run_program("torres-web", "--port", 0, status=1)
            self.assertIn("another torres-web", second.stderr)
            self.stop(self.server)


class CommandTest(ServerTest):
    def test_bad_options_are_explained(self):
        self.start()
        for options, status, cause in [
            (["--port", self.port], 1, "choose another port"),
            (["--port", 70000], 2, "from 0 to 65535"),
            (["--bind", "everywhere"], 1, "not an address"),
            (["--port", 0, "--db", "no/such/folder.db"], 1, "No such file"),
        ]:
            self.assertIn(cause, self.run_program("torres-web", *options, status=status).stderr)

    def test_help_has_an_example(self):
        self.assertIn("torres-web --port 8080", self.run_program("torres-web", "--help").stdout)


if __name__ == "__main__":
    unittest.main()
