from okeybot.solver.yuzbir import best_opening
from okeybot.tiles import Tile, Tiles

MOST_TILES = 22


def solve(tiles: Tiles, okey: Tile) -> tuple[list[Tiles], dict[str, object]]:
    opening = best_opening(sorted(tiles), okey)
    return list(opening.groups), {"points": opening.points}
