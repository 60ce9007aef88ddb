"""The premove rules, one game and one square at a time. It shares nothing with the library."""
import functools

SQUARES = [file + rank for rank in "12345678" for file in "abcdefgh"]
LOSSES = ["queen-captured", "stalemate", "queue-exhausted", "move-limit"]
MOVE_LIMIT = 50


def offset(a, b):
    return ord(b[0]) - ord(a[0]), ord(b[1]) - ord(a[1])


@functools.cache
def neighbours(square):
    return [other for other in SQUARES if max(map(abs, offset(square, other))) == 1]


@functools.cache
def slides(start, end, *blockers):
    files, ranks = offset(start, end)
    if start == end or (files and ranks and abs(files) != abs(ranks)):
        return False
    steps = max(abs(files), abs(ranks))
    return not any(
        chr(ord(start[0]) + files // steps * i) + chr(ord(start[1]) + ranks // steps * i)
        in blockers
        for i in range(1, steps)
    )


def black_moves(king, queen, black):
    return [
        to for to in neighbours(black) if to not in neighbours(king) and not slides(queen, to, king)
    ]


def white_move(king, queen, black, entry):
    """White's squares after an entry, or None if it is illegal."""
    start, end = entry[:2], entry[2:]
    if end in (king, queen, black):
        return None
    if start == king and end in neighbours(king) and end not in neighbours(black):
        return end, queen
    if start == queen and slides(queen, end, king, black):
        return king, end
    return None


def next_legal(king, queen, black, queue, at):
    return next(
        (i for i in range(at, len(queue)) if white_move(king, queen, black, queue[i])), None
    )


def starts(king, queen, squares):
    return [black for black in squares if black not in [king, queen, *neighbours(king)]]


def judge(king, queen, squares, queue):
    """("mate", moves in the worst case), or the shortest loss and its length in plies."""

    @functools.cache
    def endings(king, queen, black, at, played):
        moves = black_moves(king, queen, black)
        if not moves:
            return {("mate", played) if slides(queen, black, king) else ("stalemate", 2 * played)}
        if played == MOVE_LIMIT:
            return {("move-limit", 2 * played)}
        found = set()
        for to in moves:
            if to == queen:
                found.add(("queen-captured", 2 * played + 1))
            elif (i := next_legal(king, queen, to, queue, at)) is None:
                found.add(("queue-exhausted", 2 * played + 1))
            else:
                found |= endings(*white_move(king, queen, to, queue[i]), to, i + 1, played + 1)
        return found

    found = set().union(*(endings(king, queen, b, 0, 0) for b in starts(king, queen, squares)))
    losses = [ending for ending in found if ending[0] != "mate"]
    return min(losses, key=lambda end: (end[1], LOSSES.index(end[0]))) if losses else max(found)


def replay(king, queen, black, queue, line):
    """How a line of moves ends, or None if it breaks a rule or ends nothing."""
    at = 0
    for ply, move in enumerate(line):
        if ply % 2 == 0:
            if move[:2] != black or move[2:] not in black_moves(king, queen, black):
                return None
            black = move[2:]
            continue
        i = next_legal(king, queen, black, queue, at)
        if black == queen or i is None or queue[i] != move:
            return None
        (king, queen), at = white_move(king, queen, black, move), i + 1
    if black == queen:
        return "queen-captured"
    if len(line) % 2:
        return "queue-exhausted" if next_legal(king, queen, black, queue, at) is None else None
    if not black_moves(king, queen, black):
        return None if slides(queen, black, king) else "stalemate"
    return "move-limit" if len(line) == 2 * MOVE_LIMIT else None
