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


def reached(chair, game, kind, **fields):
    """The columns that are accepted. All others must be out of reach."""
    legal = set(game.legal())
    tries = {column: chair.act(kind, column=column, **fields) for column in range(8)}
    accepted = [column for column, action in tries.items() if game.game.read_action(action) in legal]
    assert {game.refusal(tries[column]) for column in tries if column not in accepted} == {"out_of_reach"}
    return accepted


@pytest.mark.parametrize(("letter", "kind", "fields", "reach"), HELPED)
def test_only_a_mayor_directly_to_the_left_adds_a_column_of_reach(chair, letter, kind, fields, reach):
    for street, extra in {"...?....": 0, "..M?....": 1, "...?M...": 0, ".M.?....": 0}.items():
        game = chair.table(street.replace("?", letter))
        assert reached(chair, game, kind, **fields) == list(range(3 - reach - extra, 4 + reach + extra))


@pytest.mark.parametrize(("letter", "kind", "fields", "reach"), HELPED)
def test_the_mayor_is_shown_only_when_his_column_of_reach_is_used(chair, letter, kind, fields, reach):
    game = chair.table(f"..M{letter}....")
    for distance in range(-reach - 1, reach + 2):
        seen = chair.shown(game.after(chair.act(kind, column=3 + distance, **fields)))
        assert [who for who in seen if who.isupper()] == [f"{letter}3", "M2"][: 1 + (abs(distance) > reach)]


def test_reach_does_not_wrap_round_the_street(chair):
    assert reached(chair, chair.table("I......M"), "scout") == [0]
    assert reached(chair, chair.table("......MK"), "restock") == [5, 6, 7]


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
def test_a_character_in_the_saloon_does_nothing(chair, street, kind, fields):
    assert chair.table(street).refusal(chair.act(kind, **fields)) == "not_on_street"


@pytest.mark.parametrize("street", ["...H....", "..MH...."])
def test_a_shot_spends_a_bullet_and_shows_the_character_opposite_mayor_or_not(chair, street):
    game = chair.table(street, "..GI....").after(chair.act("shoot"))
    assert (chair.shown(game), chair.mine(game).bullets, game.result) == (["H3", "i3"], 0, None)
    assert game.refusal(chair.act("shoot")) == "no_bullet"


@pytest.mark.parametrize(
    ("theirs", "handcuffs"),
    [("...G.S..", 1), ("...GS...", 0), ("IKDGPBHR", 1), ("...GMS..", 1), ("...G..SM", 1), ("MS.G....", 1)],
)
def test_shooting_an_unguarded_governor_wins(chair, theirs, handcuffs):
    game = chair.table("...H....", theirs, them={"handcuffs": handcuffs}).after(chair.act("shoot"))
    assert (chair.outcome(game), chair.shown(game)) == (("assassination", "won"), ["H3", "g3"])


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
def test_a_guarded_governor_wins_by_arrest_and_no_reverend_stops_it(chair, theirs, guards):
    game = chair.table("...HR...", theirs).after(chair.act("shoot"))
    assert (chair.outcome(game), chair.shown(game)) == (("arrest", "lost"), ["H3", "g3", *guards])
    assert (chair.mine(game).bullets, chair.theirs(game).handcuffs) == (0, 0)


def arrest(chair, theirs, suspect):
    return chair.table("...S....", theirs).after(chair.act("arrest", column=3, suspect=suspect))


# The opponent's Reverend has his left towards my higher columns.
UNCOVERED = ["...?....", "...?R...", ".R.?....", "MR.?....", "...?MR..", "RM.?...."]
COVERED = [("..R?....", ["r2"]), (".RM?....", ["r1", "m2"])]


@pytest.mark.parametrize("theirs", UNCOVERED)
def test_arresting_an_uncovered_hitman_wins(chair, theirs):
    game = arrest(chair, theirs.replace("?", "H"), "hitman")
    assert (chair.outcome(game), chair.shown(game), chair.mine(game).handcuffs) == (("arrest", "won"), ["S3", "h3"], 0)


@pytest.mark.parametrize(("theirs", "cover"), COVERED)
def test_the_reverend_saves_the_hitman_unasked_and_the_handcuff_stays_spent(chair, theirs, cover):
    game = arrest(chair, theirs.replace("?", "H"), "hitman")
    assert (game.waiting, chair.shown(game), chair.mine(game).handcuffs) == ((chair.me,), ["S3", "h3", *cover], 0)


@pytest.mark.parametrize(("theirs", "suspect"), [("..RH....", "bandit"), ("..RB....", "hitman")])
def test_only_the_suspect_named_counts(chair, theirs, suspect):
    game = arrest(chair, theirs, suspect)
    assert (game.waiting, len(chair.shown(game)), chair.mine(game).handcuffs) == ((chair.me,), 2, 0)


def test_a_caught_bandit_asks_his_seat_and_looks_the_same_covered_or_not(chair):
    covered, bare = arrest(chair, "..RB....", "bandit"), arrest(chair, "...BR...", "bandit")
    seen = covered.seen_by(chair.me)
    assert covered.waiting == bare.waiting == (chair.them,)
    assert (seen, covered.facts) == (bare.seen_by(chair.me), bare.facts)
    assert (seen.phase, seen.turn, seen.actions_left) == ("defending", chair.me, 2)
    assert characters(chair.theirs(covered).street) == [None] * 8
    assert (len(covered.legal()), len(bare.legal())) == (2, 1)
    assert covered.refusal(chair.act("look", column=0)) == "wrong_phase"


@pytest.mark.parametrize("theirs", ["...B....", "..RB...."])
def test_submitting_jails_the_bandit_face_up_and_returns_the_handcuff(chair, theirs):
    game = arrest(chair, theirs, "bandit").after(chair.act("submit"))
    card = chair.row(chair.theirs(game).street)[3]
    assert (card.character, card.jailed, chair.mine(game).handcuffs) == ("bandit", True, 1)
    assert (game.waiting, game.seen_by(0).actions_left, chair.shown(game)) == ((chair.me,), 1, ["S3", "b3"])


@pytest.mark.parametrize(("theirs", "cover"), COVERED)
def test_interceding_shows_the_reverend_and_keeps_the_bandit_free(chair, theirs, cover):
    game = arrest(chair, theirs.replace("?", "B"), "bandit").after(chair.act("intercede"))
    assert (chair.shown(game), chair.mine(game).handcuffs, game.waiting) == (["S3", "b3", *cover], 0, (chair.me,))
    assert characters(chair.theirs(game).street) == [None] * 8


@pytest.mark.parametrize("theirs", UNCOVERED)
def test_an_uncovered_bandit_has_nobody_to_intercede(chair, theirs):
    assert arrest(chair, theirs.replace("?", "B"), "bandit").refusal(chair.act("intercede")) == "not_covered"


def test_an_arrest_is_refused_for_the_jail_then_reach_then_the_suspect_then_the_handcuff(chair):
    game = chair.table("...S....", "B.......", me={"handcuffs": 0}, them=JAILED)
    tries = [(0, "mayor"), (1, "mayor"), (3, "mayor"), (3, "hitman")]
    codes = [game.refusal(chair.act("arrest", column=column, suspect=suspect)) for column, suspect in tries]
    assert codes == ["bandit_jailed", "out_of_reach", "wrong_suspect", "no_handcuff"]


def test_scouting_shows_a_character_in_the_feed_alone(chair):
    game = chair.table("..MI....", "....G...").after(chair.act("scout", column=4))
    assert (chair.shown(game), characters(chair.theirs(game).street)) == (["I3", "M2", "g4"], [None] * 8)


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
def test_the_storekeep_sends_each_token_to_the_next_column_named_unseen(chair, street, columns, tokens, seen):
    game = chair.table(street).after(chair.act("rearrange", columns=columns))
    assert (chair.row(game.state.kinds())[1:6], chair.shown(game)) == (tokens.split(), seen)
    assert set(game.seen_by(chair.me).tokens) == {"hidden"}


def test_a_token_once_seen_is_known_wherever_the_storekeep_puts_it(chair):
    game = chair.table("...K....", "...K....").after(chair.act("look", column=2))
    game = game.after(chair.act("restock", column=2))
    assert (chair.row(game.state.kinds())[2], set(game.seen_by(chair.me).tokens)) == ("ballot", {"hidden"})
    game = game.after(chair.act("restock", column=3)).after(chair.act("rearrange", columns=[3, 4]))
    assert chair.row(game.seen_by(chair.me).tokens) == ["hidden"] * 4 + ["bullet"] + ["hidden"] * 3
    assert (set(game.seen_by(chair.them).tokens), game.seen_by(0).stock_size) == ({"hidden"}, 5)


def test_the_storekeep_is_refused_for_reach_then_an_empty_column_then_an_empty_stock(chair):
    game = chair.table("..K.....", line="- - bogus bogus bogus bogus ballot election", stock="")
    codes = [game.refusal(chair.act("restock", column=column)) for column in range(3)]
    assert codes == ["out_of_reach", "no_token_there", "stock_empty"]
    codes = [game.refusal(chair.act("rearrange", columns=columns)) for columns in ([1, 4], [1, 2, 3])]
    assert codes == ["out_of_reach", "no_token_there"]


@pytest.mark.parametrize("street", ["...D....", "..MD...."])
def test_the_dancer_lures_from_exactly_one_column_away_mayor_or_not(chair, street):
    game = chair.table(street, "...GH...")
    assert reached(chair, game, "lure") == [2, 4]
    game = game.after(chair.act("lure", column=4))
    assert chair.row(game.state.sides[chair.them].street)[3:5] == ["hitman", "governor"]
    assert (chair.shown(game), characters(chair.theirs(game).street)) == (["D3"], [None] * 8)


def test_the_dancer_moves_a_jailed_bandit_and_a_character_with_its_camera(chair):
    game = chair.table("...D....", "..BH....", them={**JAILED, "under_camera": ("hitman",)})
    cards = chair.row(chair.theirs(game.after(chair.act("lure", column=2))).street)[2:4]
    assert [(c.character, c.camera, c.jailed) for c in cards] == [("hitman", True, False), ("bandit", False, True)]


@pytest.mark.parametrize(("suspect", "face"), [("sheriff", "sheriff"), ("hitman", None)])
def test_a_photograph_costs_a_camera_which_stays_only_if_it_was_right(chair, suspect, face):
    game = chair.table("...P....", "...S....").after(chair.act("photograph", column=3, suspect=suspect))
    card = chair.row(chair.theirs(game).street)[3]
    assert (card.character, card.camera) == (face, bool(face))
    assert (chair.shown(game), chair.mine(game).cameras) == (["P3", "s3"], 2)


def test_a_jailed_bandit_can_be_photographed(chair):
    game = chair.table("...P....", "...B....", them=JAILED).after(chair.act("photograph", column=3, suspect="bandit"))
    assert chair.row(chair.theirs(game).street)[3].camera


def test_a_photograph_is_refused_for_a_camera_there_then_reach_then_the_governor_then_having_none(chair):
    game = chair.table("...P....", "H.......", me={"cameras": 0}, them={"under_camera": ("hitman",)})
    tries = [(0, "governor"), (1, "governor"), (3, "governor"), (3, "mayor")]
    codes = [game.refusal(chair.act("photograph", column=column, suspect=suspect)) for column, suspect in tries]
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
def test_the_bandit_takes_one_weapon_from_a_victim_rightly_named(chair, street, victim, suspect, held, mine, theirs):
    game = chair.table(street, f"...{victim}....", them={"bullets": held, "handcuffs": held})
    game = game.after(chair.act("rob", suspect=suspect))
    assert [(side.bullets, side.handcuffs) for side in (chair.mine(game), chair.theirs(game))] == [mine, theirs]
    assert chair.shown(game) == ["B3", f"{victim.lower()}3"]


def test_the_bandit_names_only_the_hitman_or_the_sheriff(chair):
    assert chair.table("...B....").refusal(chair.act("rob", suspect="bandit")) == "wrong_suspect"


@pytest.mark.parametrize(("street", "seen"), [("..BR....", ["R3"]), (".BMR....", ["R3", "M2"])])
@pytest.mark.parametrize(("under_camera", "face"), [((), None), (("bandit",), "bandit")])
def test_the_reverend_frees_the_bandit_who_turns_face_down_unless_under_a_camera(
    chair, street, seen, under_camera, face
):
    game = chair.table(street, me={**JAILED, "under_camera": under_camera}).after(chair.act("free"))
    card = chair.row(game.seen_by(chair.them).seats[chair.me].street)[street.index("B")]
    assert (card.character, card.jailed, chair.shown(game)) == (face, False, seen)


@pytest.mark.parametrize("street", ["...RB...", ".B.R....", ".B.RM...", "B.MR....", "..MRB..."])
def test_the_reverend_frees_only_a_jailed_bandit_whom_he_covers(chair, street):
    assert chair.table(street, me=JAILED).refusal(chair.act("free")) == "out_of_reach"
    assert chair.table(street).refusal(chair.act("free")) == "nobody_to_free"
