import hashlib

from tests.support.site import ok, problem, together

TWO = {"game": "outlaws", "seats": ["me", "open"]}


def test_only_the_game_is_required(site):
    answer = site.player("ann").post("/v1/tables", {"game": "Hearts"})
    view = answer.json
    assert (answer.status_code, view["status"], view["you"], view["n"]) == (201, "playing", 0, 3)
    assert [seat["level"] for seat in view["seats"]] == [None, "basic", "basic", "basic"]
    assert (view["options"], view["visibility"], view["rated"]) == ({"start_score": 100}, "unlisted", False)
    assert view["clock"] == {"per_move": 259200, "on_timeout": "stand_in", "vacation": 14}
    assert view["decision"]["deadline"] == "2027-01-08T10:00:00.000Z"


def test_every_kind_of_seat_in_any_letter_case(site):
    site.player("Bo")
    seats = ["ME", "＠bO", "Open", "BOT:Random", "bot:basic", "bot:strong"]
    view = ok(site.player("ann").post("/v1/tables", {"game": "nile", "seats": seats, "visibility": "PUBLIC"}))
    assert [seat["kind"] for seat in view["seats"]] == ["player", "kept", "open", "bot", "bot", "bot"]
    assert (view["status"], view["state"], view["decision"], view["options"]) == (
        "waiting",
        None,
        None,
        {"reshuffles": 6},
    )


def test_bad_terms_name_their_field_and_store_nothing(site):
    faults = {
        "game": [{"game": "poker"}, {"game": None}],
        "seats": [{"seats": []}, {"seats": ["me", "open"]}, {"seats": ["open"] * 500}, {"seats": "me"}],
        "seats.1": [
            {"seats": ["me", seat, "open", "open"]} for seat in ("me", "@ANN", "@nobody", "@", "@\x00", "bot:x", 7)
        ],
        "options.start_score": [{"options": {"start_score": score}} for score in (0, 501, "75", 7.5, True, None)],
        "options.max_turns": [{"options": {"max_turns": 5}}],
        "clock": [{"clock": {"per_move": 5, "bank": 5}}, {"clock": 5}],
        "clock.per_move": [{"clock": {"per_move": seconds}} for seconds in (0, 30 * 86400 + 1, 1.5, 10**30)],
        "clock.increment": [{"clock": {"increment": 5}}, {"clock": {"bank": 5, "increment": -1}}],
        "visibility": [{"visibility": "secret"}],
    }
    for field, bodies in faults.items():
        for body in bodies:
            answer = site.player("ann").post("/v1/tables", {"game": "hearts"} | body)
            assert (problem(answer), list(answer.json["errors"])) == ((400, "malformed"), [field]), body
    assert site.events_stored() == 0


def test_a_bank_gets_its_defaults(site):
    view = ok(site.player("ann").post("/v1/tables", {"game": "boss", "clock": {"bank": 600}}))
    assert view["clock"] == {"bank": 600, "increment": 0, "on_timeout": "stand_in", "vacation": 0}
    assert view["seats"][0]["bank"] == 600


def test_the_commitment_is_shown_before_the_seeds_and_kept(site):
    table = site.open(["ann", "bo"], "outlaws")
    promised = table.view()["commitment"]
    seeds = ['ナイル "x" <é>　', "می\u200cخواهم"]
    for person, seed in zip(table.people, seeds, strict=True):
        assert ok(person.post(f"{table.path}/seats", {"seed": seed}))["seed"] == seed
    record = table.resign(table.people[0]).record()
    assert hashlib.sha256(bytes.fromhex(record["server_seed"])).hexdigest() == promised
    assert [entry["seed"] for entry in record["entries"] if entry["type"] == "joined"] == seeds


def test_a_seed_is_up_to_128_printable_characters(site):
    table = site.open(["ann", "bo"], "outlaws")
    for seed in ["x" * 129, "a\nb", "\x00", "\x1b[2J", "\u202e", "\x9b", 7]:
        assert "seed" in table.people[0].post(f"{table.path}/seats", {"seed": seed}).json["errors"]
    assert ok(table.people[0].post(f"{table.path}/seats", {"seed": "語" * 128}))["you"] == 0


def test_of_those_who_take_the_last_seat_at_once_one_gets_it_and_the_game_starts_once(site):
    path = f"/v1/tables/{ok(site.player('ann').post('/v1/tables', TWO))['id']}"
    rivals = [site.player(name) for name in ("bo", "cy", "di")]
    answers = together(*[lambda rival=rival: rival.post(f"{path}/seats") for rival in rivals])
    assert sorted(answer.json.get("code", "") for answer in answers) == ["", "table_full", "table_full"]
    types = [entry["type"] for entry in ok(site.anyone.get(f"{path}/entries"))["items"]]
    assert types == ["opened", "joined", "joined", "started"]


def test_a_retry_with_an_idempotency_key_gives_the_same_table_even_at_once_or_after_a_restart(site):
    ann, key = site.player("ann"), {"Idempotency-Key": "first"}
    answers = together(*[lambda: ann.post("/v1/tables", TWO, key)] * 4)
    site.restart()
    answers.append(ann.post("/v1/tables", TWO, key))
    assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
    assert site.events_stored() == 2
    assert ok(site.player("bo").post("/v1/tables", TWO, key))["id"] != answers[0].json["id"]
    assert problem(ann.post("/v1/tables", {"game": "nile"}, key)) == (409, "idempotency_key_reused")
    assert problem(ann.post("/v1/tables", TWO, {"Idempotency-Key": "x" * 256})) == (400, "malformed")


def test_leaving_declining_and_cancelling(site):
    table = site.open(["ann", "bo", "cy"], "nile")
    ann, bo, cy = table.people
    ok(bo.post(f"{table.path}/seats"))
    for person in (bo, cy):
        assert ok(person.delete(f"{table.path}/seats/me"))["you"] is None
    assert [seat["kind"] for seat in table.view()["seats"]] == ["kept", "closed", "closed"]
    assert problem(bo.delete(f"{table.path}/seats/me")) == (403, "not_seated")
    assert problem(bo.delete(table.path)) == (403, "forbidden")
    assert ok(ann.delete(table.path))["status"] == "cancelled"
    assert table.record()["entries"][-1]["reason"] == "creator"


def test_a_table_still_waiting_after_14_days_is_cancelled(site):
    table = site.open()
    site.pass_time(14 * 86400 - 1)
    assert site.due() == []
    site.pass_time(1)
    site.work()
    assert table.feed()[-1]["reason"] == "expired"


def test_everyone_who_asks_for_a_rematch_gets_the_same_table_on_the_same_terms(site):
    last = site.start(
        ["ann", "bot:random", "bo"], "nile", clock={"bank": 60}, visibility="private", options={"reshuffles": 1}
    )
    ann, bo = last.people
    assert problem(ann.post(f"{last.path}/rematch")) == (409, "table_not_over")
    last.resign(ann, bo)
    first, second = (ok(person.post(f"{last.path}/rematch")) for person in (bo, ann))
    assert first["id"] == second["id"] != last.id
    assert [(seat["kind"], seat["player"]) for seat in first["seats"]] == [
        ("kept", ann.id),
        ("bot", None),
        ("kept", bo.id),
    ]
    assert all(first[term] == last.view(ann)[term] for term in ("game", "options", "clock", "visibility"))
    ok(bo.delete(f"/v1/tables/{first['id']}"))
    assert ok(ann.post(f"{last.path}/rematch"))["status"] == "waiting"
