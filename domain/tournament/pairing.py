"""Decides who meets whom, and who has a bye, in a league and in a Swiss."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations

from domain.tournament.aggregate import Round
from domain.tournament.grouping import Costs, Groups, descend, spread
from domain.tournament.seat_orders import balanced_seats, least_used_seats


def league(draw: Sequence[str], seats: int, rounds: int) -> list[Round]:
    """Pairs every round. Byes go round in turn, and each player's counts of the seats differ by one at most."""
    size = len(draw)
    if seats == 2:
        schedule = [_circle_round(size, number) for number in range(rounds)]
    else:
        spare = size % seats
        orders = [[(number * spare + place) % size for place in range(spare, size)] for number in range(rounds)]
        schedule = spread([_in_groups(order, seats) for order in orders], [[0] * size for _ in draw])
    seated = iter(balanced_seats([group for groups in schedule for group in groups]))
    return [_round(draw, [next(seated) for _ in groups]) for groups in schedule]


def swiss_round(points: Mapping[str, int], seats: int, earlier: Sequence[Round]) -> Round:
    """Pairs the players of `points`, who are best first: with the fewest repeats, and then the closest points."""
    players = list(points)
    tables = [table for paired in earlier for table in paired.tables]
    meetings = Counter(pair for table in tables for pair in permutations(table, 2))
    met = [[meetings[one, other] for other in players] for one in players]
    byes = Counter(player for paired in earlier for player in paired.byes)
    gaps, had = _gaps(list(points.values())), [byes[player] for player in players]
    per_repeat = len(players) * (1 + sum(map(sum, gaps)))
    costs = [
        [per_repeat * count + gap for count, gap in zip(*rows, strict=True)] for rows in zip(met, gaps, strict=True)
    ]
    groups = _swiss_pairs(costs, gaps, had) if seats == 2 else _swiss_groups(costs, met, had, seats)
    sat = Counter((player, seat) for table in tables for seat, player in enumerate(table))
    counts = [[sat[player, seat] for seat in range(seats)] for player in players]
    return _round(players, [least_used_seats(group, counts) for group in sorted(map(sorted, groups))])


def _circle_round(size: int, number: int) -> Groups:
    """One round of the circle method, in which everyone meets everyone before any two meet again."""
    circle = size if size % 2 else size - 1
    pairs = [[(number + step) % circle, (number - step) % circle] for step in range(1, circle // 2 + 1)]
    return pairs if size % 2 else [[number % circle, circle], *pairs]


def _gaps(points: Sequence[int]) -> Costs:
    """How far apart each two players are in the standings. Any gap in points outweighs all gaps in places."""
    places, per_point = range(len(points)), len(points) ** 3
    return [[per_point * (points[one] - points[other]) ** 2 + abs(one - other) for other in places] for one in places]


def _swiss_pairs(costs: Costs, gaps: Costs, byes: Sequence[int]) -> Groups:
    """The bye is part of the matching, so that it goes higher up the standings if that avoids a repeat."""
    # Imported here, because it takes 15 MB in a server that may never pair a tournament.
    import networkx as nx

    size = len(costs)
    graph = nx.Graph()
    graph.add_weighted_edges_from((one, other, costs[one][other]) for one, other in combinations(range(size), 2))
    if size % 2:
        # A bye costs more the further its player is from last place, and that outweighs the gaps of the pairs.
        per_place = 1 + sum(map(sum, gaps))
        due = (player for player in range(size) if byes[player] == min(byes))
        graph.add_weighted_edges_from((player, size, (size - 1 - player) * per_place) for player in due)
    return [list(pair) for pair in nx.min_weight_matching(graph) if size not in pair]


def _swiss_groups(costs: Costs, met: Costs, byes: Sequence[int], seats: int) -> Groups:
    size = len(costs)
    playing = sorted(sorted(range(size), key=lambda player: (byes[player], -player))[size % seats :])
    groups = descend(_in_groups(playing, seats), costs)
    if any(met[one][other] for group in groups for one, other in combinations(group, 2)):
        return descend(spread([groups], met)[0], costs)
    return groups


def _in_groups(order: Sequence[int], seats: int) -> Groups:
    return [list(order[start : start + seats]) for start in range(0, len(order), seats)]


def _round(players: Sequence[str], groups: Iterable[Sequence[int]]) -> Round:
    tables = tuple(tuple(players[number] for number in group) for group in groups)
    seated = {player for table in tables for player in table}
    return Round(tables, tuple(player for player in players if player not in seated))
