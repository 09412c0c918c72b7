"""Decides which of a table's players takes which seat, since in most games some seats are better than others."""

from collections import Counter
from collections.abc import Sequence

from domain.tournament.grouping import Groups


def balanced_seats(tables: Groups) -> Groups:
    """Orders each table so that every player has each seat equally often, give or take one.

    A player's games are cut into runs of as many as there are seats. Tables and runs form a bipartite graph, which is
    padded to be regular. That splits into perfect matchings, one for each seat, so no run has any seat twice.
    """
    # Imported here, because it takes 15 MB in a server that may never pair a tournament.
    import networkx as nx

    seats, games = len(tables[0]), Counter[int]()
    runs_at: list[list[tuple[int, int]]] = []
    for table in tables:
        runs_at.append([(player, games[player] // seats) for player in table])
        games.update(table)
    padding = [(player, count // seats) for player, count in games.items() for _ in range(-count % seats)]
    runs_at += [padding[start : start + seats] for start in range(0, len(padding), seats)]
    # Nodes are numbers, because the matching goes through sets, and a set of numbers has the same order on every run.
    runs = sorted({run for at_table in runs_at for run in at_table})
    node_of = {run: node for node, run in enumerate(runs, len(runs_at))}
    graph = nx.MultiGraph([(table, node_of[run]) for table, at_table in enumerate(runs_at) for run in at_table])
    ordered: Groups = [[] for _ in runs_at]
    for _ in range(seats):
        matching = nx.bipartite.hopcroft_karp_matching(graph, range(len(runs_at)))
        for node, players in enumerate(ordered):
            graph.remove_edge(node, matching[node])
            players.append(runs[matching[node] - len(runs_at)][0])
    return ordered[: len(tables)]


def least_used_seats(table: Sequence[int], sat: Sequence[Sequence[int]]) -> list[int]:
    """Orders one table so that its players get the seats that they have had least. `sat` is by player and seat."""
    import networkx as nx

    seats = range(len(table))
    graph = nx.Graph()
    graph.add_weighted_edges_from((~seat, player, sat[player][seat]) for seat in seats for player in table)
    player_at = dict(map(sorted, nx.min_weight_matching(graph)))
    return [player_at[~seat] for seat in seats]
