from okeybot.solver import arrange, distance, most_pairs
from okeybot.solver.finish import ALL_PAIRS, FULL_RACK
from okeybot.tiles import Tile, Tiles

MOST_TILES = 15


def solve(tiles: Tiles, okey: Tile) -> tuple[list[Tiles], dict[str, object]]:
    melds = [group.tiles for group in arrange(tiles, okey) if group.complete]
    if len(tiles) < FULL_RACK:
        return melds, {}
    away = distance(tiles, okey)
    verdict = "none" if away else "pairs" if most_pairs(tiles, okey) == ALL_PAIRS else "melds"
    return melds, {"verdict": verdict, "distance": away}
