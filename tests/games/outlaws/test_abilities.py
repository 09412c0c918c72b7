"""Every ability and defence, with and without the Mayor. Seen from the seat to move, its right is the higher column."""

import pytest

from tests.games.outlaws.positions import characters, from_both_seats

pytestmark = from_both_seats

JAILED = {"bandit_jailed": True}
HELPED = [
    ("S", "arrest", {"suspect": "bandit"}, 0),
    ("I", "scout", {}, 0),
    ("P", "photograph", {"suspect": "mayor"}, 0),
    ("K", "restock", {}, 1),
]


def reached(player, game, kind, **fields):
    """The columns that are accepted. All others must be out of reach."""
    legal = set(game.legal())
    tries = {column: player.act(kind, column=column, **fields) for column in range(8)}
    accepted = [column for column, action in tries.items() if game.game.read_action(action) in legal]
    assert {game.refusal(tries[column]) for column in tries if column not in accepted} == {"out_of_reach"}
    return accepted


@pytest.mark.parametrize(("letter", "kind", "fields", "reach"), HELPED)
def test_only_a_mayor_directly_to_the_left_adds_a_column_of_reach(player, letter, kind, fields, reach):
    for street, extra in {"...?....": 0, "..M?....": 1, "...?M...": 0, ".M.?....": 0}.items():
        game = player.table(street.replace("?", letter))
        assert reached(player, game, kind, **fields) == list(range(3 - reach - extra, 4 + reach + extra))


@pytest.mark.parametrize(("letter", "kind", "fields", "reach"), HELPED)
def test_the_mayor_is_shown_only_when_his_column_of_reach_is_used(player, letter, kind, fields, reach):
    game = player.table(f"..M{letter}....")
    for distance in range(-reach - 1, reach + 2):
        seen = player.shown(game.after(player.act(kind, column=3 + distance, **fields)))
        assert [who for who in seen if who.isupper()] == [f"{letter}3", "M2"][: 1 + (abs(distance) > reach)]


def test_reach_does_not_wrap_round_the_street(player):
    assert reached(player, player.table("I......M"), "scout") == [0]
    assert reached(player, player.table("......MK"), "restock") == [5, 6, 7]


@pytest.mark.parametrize(
    ("street", "kind", "fields"),
    [
        ("GSIKDPBR", "shoot", {}),
        ("GHIKDPBR", "arrest", {"column": 0, "suspect": "mayor"}),
        ("GHSKDPBR", "scout", {"column": 0}),
        ("GHSIDPBR", "rearrange", {"columns": [0, 7]}),
        ("GHSIDPBR", "restock", {"column": 0}),
        ("GHSIKPBR", "lure", {"column": 0}),
        ("GHSIKDBR", "photograph", {"column": 0, "suspect": "governor"}),
        ("GHSIKDPR", "rob", {"suspect": "mayor"}),
        ("GHSIKDPB", "free", {}),
    ],
)
def test_a_character_in_the_saloon_does_nothing(player, street, kind, fields):
    assert player.table(street).refusal(player.act(kind, **fields)) == "not_on_street"


@pytest.mark.parametrize("street", ["...H....", "..MH...."])
def test_a_shot_spends_a_bullet_and_shows_the_character_opposite_mayor_or_not(player, street):
    game = player.table(street, "..GI....").after(player.act("shoot"))
    assert (player.shown(game), player.mine(game).bullets, game.result) == (["H3", "i3"], 0, None)
    assert game.refusal(player.act("shoot")) == "no_bullet"


@pytest.mark.parametrize(
    ("theirs", "handcuffs"),
    [("...G.S..", 1), ("...GS...", 0), ("IKDGPBHR", 1), ("...GMS..", 1), ("...G..SM", 1), ("MS.G....", 1)],
)
def test_shooting_an_unguarded_governor_wins(player, theirs, handcuffs):
    game = player.table("...H....", theirs, them={"handcuffs": handcuffs}).after(player.act("shoot"))
    assert (player.outcome(game), player.shown(game)) == (("assassination", "won"), ["H3", "g3"])


@pytest.mark.parametrize(
    ("theirs", "guards"),
    [
        ("..SG....", ["s2"]),
        ("...GS...", ["s4"]),
        ("...GSM..", ["s4"]),
        ("...G.SM.", ["s5", "m6"]),
        (".SMG....", ["s1", "m2"]),
    ],
)
def test_a_guarded_governor_wins_by_arrest_and_no_reverend_stops_it(player, theirs, guards):
    game = player.table("...HR...", theirs).after(player.act("shoot"))
    assert (player.outcome(game), player.shown(game)) == (("arrest", "lost"), ["H3", "g3", *guards])
    assert (player.mine(game).bullets, player.theirs(game).handcuffs) == (0, 0)


def arrest(player, theirs, suspect):
    return player.table("...S....", theirs).after(player.act("arrest", column=3, suspect=suspect))


# The opponent's Reverend has his left towards my higher columns.
UNCOVERED = ["...?....", "...?R...", ".R.?....", "MR.?....", "...?MR..", "RM.?...."]
COVERED = [("..R?....", ["r2"]), (".RM?....", ["r1", "m2"])]


@pytest.mark.parametrize("theirs", UNCOVERED)
def test_arresting_an_uncovered_hitman_wins(player, theirs):
    game = arrest(player, theirs.replace("?", "H"), "hitman")
    assert (player.outcome(game), player.shown(game), player.mine(game).handcuffs) == (
        ("arrest", "won"),
        ["S3", "h3"],
        0,
    )


@pytest.mark.parametrize(("theirs", "cover"), COVERED)
def test_the_reverend_saves_the_hitman_unasked_and_the_handcuff_stays_spent(player, theirs, cover):
    game = arrest(player, theirs.replace("?", "H"), "hitman")
    assert (game.waiting, player.shown(game), player.mine(game).handcuffs) == ((player.me,), ["S3", "h3", *cover], 0)


@pytest.mark.parametrize(("theirs", "suspect"), [("..RH....", "bandit"), ("..RB....", "hitman")])
def test_only_the_suspect_named_counts(player, theirs, suspect):
    game = arrest(player, theirs, suspect)
    assert (game.waiting, len(player.shown(game)), player.mine(game).handcuffs) == ((player.me,), 2, 0)


def test_a_caught_bandit_asks_his_seat_and_looks_the_same_covered_or_not(player):
    covered, bare = arrest(player, "..RB....", "bandit"), arrest(player, "...BR...", "bandit")
    seen = covered.seen_by(player.me)
    assert covered.waiting == bare.waiting == (player.them,)
    assert (seen, covered.facts) == (bare.seen_by(player.me), bare.facts)
    assert (seen.phase, seen.turn, seen.actions_left) == ("defending", player.me, 2)
    assert characters(player.theirs(covered).street) == [None] * 8
    assert (len(covered.legal()), len(bare.legal())) == (2, 1)
    assert covered.refusal(player.act("look", column=0)) == "wrong_phase"


@pytest.mark.parametrize("theirs", ["...B....", "..RB...."])
def test_submitting_jails_the_bandit_face_up_and_returns_the_handcuff(player, theirs):
    game = arrest(player, theirs, "bandit").after(player.act("submit"))
    card = player.row(player.theirs(game).street)[3]
    assert (card.character, card.jailed, player.mine(game).handcuffs) == ("bandit", True, 1)
    assert (game.waiting, game.seen_by(0).actions_left, player.shown(game)) == ((player.me,), 1, ["S3", "b3"])


@pytest.mark.parametrize(("theirs", "cover"), COVERED)
def test_interceding_shows_the_reverend_and_keeps_the_bandit_free(player, theirs, cover):
    game = arrest(player, theirs.replace("?", "B"), "bandit").after(player.act("intercede"))
    assert (player.shown(game), player.mine(game).handcuffs, game.waiting) == (["S3", "b3", *cover], 0, (player.me,))
    assert characters(player.theirs(game).street) == [None] * 8


@pytest.mark.parametrize("theirs", UNCOVERED)
def test_an_uncovered_bandit_has_nobody_to_intercede(player, theirs):
    assert arrest(player, theirs.replace("?", "B"), "bandit").refusal(player.act("intercede")) == "not_covered"


def test_an_arrest_is_refused_for_the_jail_then_reach_then_the_suspect_then_the_handcuff(player):
    game = player.table("...S....", "B.......", me={"handcuffs": 0}, them=JAILED)
    tries = [(0, "mayor"), (1, "mayor"), (3, "mayor"), (3, "hitman")]
    codes = [game.refusal(player.act("arrest", column=column, suspect=suspect)) for column, suspect in tries]
    assert codes == ["bandit_jailed", "out_of_reach", "wrong_suspect", "no_handcuff"]


def test_scouting_shows_a_character_in_the_feed_alone(player):
    game = player.table("..MI....", "....G...").after(player.act("scout", column=4))
    assert (player.shown(game), characters(player.theirs(game).street)) == (["I3", "M2", "g4"], [None] * 8)


@pytest.mark.parametrize(
    ("street", "columns", "tokens", "seen"),
    [
        ("...K....", [2, 4], "bogus election handcuff bullet ballot", ["K3"]),
        ("...K....", [2, 3, 4], "bogus election bullet handcuff ballot", ["K3"]),
        ("..MK....", [4, 3, 2], "bogus handcuff election bullet ballot", ["K3"]),
        ("..MK....", [1, 5, 3], "handcuff bullet ballot election bogus", ["K3", "M2"]),
        ("..MK....", [4, 5], "bogus bullet handcuff ballot election", ["K3", "M2"]),
    ],
)
def test_the_storekeep_sends_each_token_to_the_next_column_named_unseen(player, street, columns, tokens, seen):
    game = player.table(street).after(player.act("rearrange", columns=columns))
    assert (player.row(game.state.kinds())[1:6], player.shown(game)) == (tokens.split(), seen)
    assert set(game.seen_by(player.me).tokens) == {"hidden"}


def test_a_token_once_seen_is_known_wherever_the_storekeep_puts_it(player):
    game = player.table("...K....", "...K....").after(player.act("look", column=2))
    game = game.after(player.act("restock", column=2))
    assert (player.row(game.state.kinds())[2], set(game.seen_by(player.me).tokens)) == ("ballot", {"hidden"})
    game = game.after(player.act("restock", column=3)).after(player.act("rearrange", columns=[3, 4]))
    assert player.row(game.seen_by(player.me).tokens) == ["hidden"] * 4 + ["bullet"] + ["hidden"] * 3
    assert (set(game.seen_by(player.them).tokens), game.seen_by(0).stock_size) == ({"hidden"}, 5)


def test_the_storekeep_is_refused_for_reach_then_an_empty_column_then_an_empty_stock(player):
    game = player.table("..K.....", line="- - bogus bogus bogus bogus ballot election", stock="")
    codes = [game.refusal(player.act("restock", column=column)) for column in range(3)]
    assert codes == ["out_of_reach", "no_token_there", "stock_empty"]
    codes = [game.refusal(player.act("rearrange", columns=columns)) for columns in ([1, 4], [1, 2, 3])]
    assert codes == ["out_of_reach", "no_token_there"]


@pytest.mark.parametrize("street", ["...D....", "..MD...."])
def test_the_dancer_lures_from_exactly_one_column_away_mayor_or_not(player, street):
    game = player.table(street, "...GH...")
    assert reached(player, game, "lure") == [2, 4]
    game = game.after(player.act("lure", column=4))
    assert player.row(game.state.sides[player.them].street)[3:5] == ["hitman", "governor"]
    assert (player.shown(game), characters(player.theirs(game).street)) == (["D3"], [None] * 8)


def test_the_dancer_moves_a_jailed_bandit_and_a_character_with_its_camera(player):
    game = player.table("...D....", "..BH....", them={**JAILED, "under_camera": ("hitman",)})
    cards = player.row(player.theirs(game.after(player.act("lure", column=2))).street)[2:4]
    assert [(c.character, c.camera, c.jailed) for c in cards] == [("hitman", True, False), ("bandit", False, True)]


@pytest.mark.parametrize(("suspect", "face"), [("sheriff", "sheriff"), ("hitman", None)])
def test_a_photograph_costs_a_camera_which_stays_only_if_it_was_right(player, suspect, face):
    game = player.table("...P....", "...S....").after(player.act("photograph", column=3, suspect=suspect))
    card = player.row(player.theirs(game).street)[3]
    assert (card.character, card.camera) == (face, bool(face))
    assert (player.shown(game), player.mine(game).cameras) == (["P3", "s3"], 2)


def test_a_jailed_bandit_can_be_photographed(player):
    game = player.table("...P....", "...B....", them=JAILED).after(player.act("photograph", column=3, suspect="bandit"))
    assert player.row(player.theirs(game).street)[3].camera


def test_a_photograph_is_refused_for_a_camera_there_then_reach_then_the_governor_then_having_none(player):
    game = player.table("...P....", "H.......", me={"cameras": 0}, them={"under_camera": ("hitman",)})
    tries = [(0, "governor"), (1, "governor"), (3, "governor"), (3, "mayor")]
    codes = [game.refusal(player.act("photograph", column=column, suspect=suspect)) for column, suspect in tries]
    assert codes == ["face_up", "out_of_reach", "wrong_suspect", "no_camera"]


@pytest.mark.parametrize("street", ["...B....", "..MB...."])
@pytest.mark.parametrize(
    ("victim", "suspect", "held", "mine", "theirs"),
    [
        ("H", "hitman", 2, (2, 1), (1, 2)),
        ("S", "sheriff", 2, (1, 2), (2, 1)),
        ("S", "hitman", 2, (1, 1), (2, 2)),
        ("H", "hitman", 0, (1, 1), (0, 0)),
        ("S", "sheriff", 0, (1, 1), (0, 0)),
    ],
)
def test_the_bandit_takes_one_weapon_from_a_victim_rightly_named(player, street, victim, suspect, held, mine, theirs):
    game = player.table(street, f"...{victim}....", them={"bullets": held, "handcuffs": held})
    game = game.after(player.act("rob", suspect=suspect))
    assert [(side.bullets, side.handcuffs) for side in (player.mine(game), player.theirs(game))] == [mine, theirs]
    assert player.shown(game) == ["B3", f"{victim.lower()}3"]


def test_the_bandit_names_only_the_hitman_or_the_sheriff(player):
    assert player.table("...B....").refusal(player.act("rob", suspect="bandit")) == "wrong_suspect"


@pytest.mark.parametrize(("street", "seen"), [("..BR....", ["R3"]), (".BMR....", ["R3", "M2"])])
@pytest.mark.parametrize(("under_camera", "face"), [((), None), (("bandit",), "bandit")])
def test_the_reverend_frees_the_bandit_who_turns_face_down_unless_under_a_camera(
    player, street, seen, under_camera, face
):
    game = player.table(street, me={**JAILED, "under_camera": under_camera}).after(player.act("free"))
    card = player.row(game.seen_by(player.them).seats[player.me].street)[street.index("B")]
    assert (card.character, card.jailed, player.shown(game)) == (face, False, seen)


@pytest.mark.parametrize("street", ["...RB...", ".B.R....", ".B.RM...", "B.MR....", "..MRB..."])
def test_the_reverend_frees_only_a_jailed_bandit_whom_he_covers(player, street):
    assert player.table(street, me=JAILED).refusal(player.act("free")) == "out_of_reach"
    assert player.table(street).refusal(player.act("free")) == "nobody_to_free"
