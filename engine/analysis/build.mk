# The tests check our files with these programs, and read theirs.
PACKAGES += pgn-extract polyglot gnuchess-book
