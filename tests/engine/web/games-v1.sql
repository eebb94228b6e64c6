-- A database of schema version 1, which every later release must open.
PRAGMA application_id = 1416589911;
PRAGMA user_version = 1;
CREATE TABLE games (
  id TEXT PRIMARY KEY, version INTEGER, created_at INTEGER, updated_at INTEGER,
  mode TEXT, level INTEGER, invitation TEXT,
  white_token TEXT, black_token TEXT, white_name TEXT, black_name TEXT,
  start_fen TEXT, moves TEXT, result TEXT, ending TEXT,
  base_ms INTEGER, increment_ms INTEGER, white_ms INTEGER, black_ms INTEGER,
  draw_offers INTEGER, rematch_offers INTEGER, rematch TEXT, engine_content INTEGER);
INSERT INTO games VALUES ('aaaaaaaaaaaa', 9, 1700000000, 1700000100, 'online', 0, '',
  'wwwwwwwwwwwwwwwwwwwwwwwwww', 'bbbbbbbbbbbbbbbbbbbbbbbbbb', 'Hôte', '',
  'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', 'e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1',
  '*', '', 3600000, 3000, 3500000, 3400000, 1, 0, '', 0);
INSERT INTO games VALUES ('cccccccccccc', 2, 1700000000, 1700000200, 'engine', 5, '',
  'wwwwwwwwwwwwwwwwwwwwwwwwww', '', '', '', '4k3/P7/8/8/8/8/8/4K2R w K - 0 1', 'a7a8n',
  '0-1', 'resignation', 0, 0, 0, 0, 0, 0, '', 0);
