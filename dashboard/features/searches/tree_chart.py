"""A student's tasks as an outline of nodes, and as pyvis data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from studytrail.engine.text.wording import shortened

from ...ui.chart_style import RED

ROOT = "all"
ROW_HEIGHT = 33
INDENT = 28
VIEW_HEIGHT = 560
# Up to this many searches everything is open at once. Past it, only the way to the chosen node.
ALL_OPEN = 12

_COLOURS = {"root": "138,148,160", "task": "47,138,198", "subtask": "0,158,115", "search": "138,148,160"}
_OPTIONS = {
    "physics": False,
    "autoResize": False,
    "nodes": {"margin": {"top": 6, "bottom": 6, "left": 9, "right": 9}, "labelHighlightBold": False},
    "edges": {"hidden": True},
    "interaction": {"dragNodes": False, "dragView": False, "zoomView": False, "hover": True},
}


@dataclass(frozen=True)
class Node:
    """`rows` are positions in the table of searches."""

    id: str
    parent: str | None
    depth: int
    kind: str
    text: str
    rows: list[int]
    is_stuck: bool = False


def outline(
    searches: pd.DataFrame, root_text: str, chosen: str, *, mark_struggles: bool = False
) -> list[Node]:
    """The nodes to show, top to bottom. A subtask is drawn only where it groups some of a task's searches."""
    columns = {
        name: searches[name].tolist() for name in ("task", "subtask", "task_title", "subtask_title", "query")
    }

    stuck = searches.stuck.tolist() if mark_struggles else [False] * len(searches)

    def parts(node: Node, column: str) -> dict[int, list[int]]:
        groups: dict[int, list[int]] = {}
        for row in node.rows:
            groups.setdefault(columns[column][row], []).append(row)
        return groups

    def child(node: Node, kind: str, number: int, rows: list[int]) -> Node:
        text = columns["query" if kind == "search" else f"{kind}_title"][rows[0]]
        return Node(
            id=f"{node.id}/{kind}{number}",
            parent=node.id,
            depth=node.depth + 1,
            kind=kind,
            text=text,
            rows=rows,
            is_stuck=any(stuck[row] for row in rows),
        )

    def children(node: Node) -> list[Node]:
        if node.kind == "root":
            return [child(node, "task", number, rows) for number, rows in parts(node, "task").items()]
        if len(node.rows) == 1:
            return []
        subtasks = parts(node, "subtask")
        if len(subtasks) == 1:
            return [child(node, "search", row, [row]) for row in node.rows]
        return [
            child(node, "subtask", number, rows) if len(rows) > 1 else child(node, "search", rows[0], rows)
            for number, rows in subtasks.items()
        ]

    def walk(node: Node) -> Iterator[Node]:
        yield node
        if len(searches) <= ALL_OPEN or node.kind == "root" or f"{chosen}/".startswith(f"{node.id}/"):
            for below in children(node):
                yield from walk(below)

    return list(walk(Node(ROOT, None, 0, "root", root_text, list(range(len(searches))))))


def network_data(nodes: list[Node], chosen: str) -> dict[str, Any]:
    # Imported here because pyvis loads IPython, which takes longer than any page.
    from pyvis.network import Network

    network = Network(directed=True)
    for row, node in enumerate(nodes):
        rgb = _COLOURS[node.kind]
        is_leaf = node.kind == "search"
        lit = {"background": f"rgba({rgb},0.38)", "border": f"rgb({rgb})"}
        plain = {
            "background": f"rgba({rgb},{0.05 if is_leaf else 0.16})",
            "border": f"rgba({rgb},{0.35 if is_leaf else 0.9})",
        }
        if node.is_stuck:
            plain["border"] = RED
            lit["border"] = RED
        note = f"  ·  {len(node.rows)}" if len(node.rows) > 1 else ""
        if node.is_stuck:
            note += "  ·  stuck"
        network.add_node(
            node.id,
            label=shortened(node.text, 110),
            shape="box",
            color=plain | {"highlight": lit, "hover": lit},
            title=shortened(node.text, 300),
            text=shortened(node.text, 110),
            note=note,
            indent=12 + node.depth * INDENT,
            x=0,
            y=24 + row * ROW_HEIGHT,
        )
        if node.parent:
            network.add_edge(node.parent, node.id)
    drawn, edges, *_ = network.get_network_data()
    height = 16 + len(nodes) * ROW_HEIGHT
    return {
        "nodes": drawn,
        "edges": edges,
        "options": _OPTIONS,
        "height": height,
        "viewHeight": min(height, VIEW_HEIGHT),
        "selected": chosen,
    }
