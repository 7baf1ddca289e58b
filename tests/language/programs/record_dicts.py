from typing import Any, TypedDict


class Stats(TypedDict):
    name: str
    power: int


hero = {"name": "Ada", "hp": 10, "speed": 1.5, "bag": ["key"], "at": (0, 0), "pet": None}
hero["hp"] -= 3
hero["bag"].append("map")
x, y = hero["at"]
hero["at"] = (x + 1, y)
print(hero, hero["name"].upper(), hero["speed"] * hero["hp"], len(hero["bag"]))
stats: Stats = {"name": "axe", "power": 3}
print(stats, Stats(name="bow", power=2)["power"] + stats["power"])


def depth(value: Any) -> int:
    if isinstance(value, dict):
        return 1 + max(depth(inner) for inner in value.values())
    if isinstance(value, list):
        return 1 + max((depth(inner) for inner in value), default=0)
    return 0


tree = {"a": [1, [2, [3, "x"]]], "b": {"c": None}}
print(depth(tree), tree)
