def test_the_client_is_served_under_a_policy_that_allows_nothing_inline_or_foreign(site):
    for path in "/", "/static/main.js", "/static/icon.svg", "/service-worker.js":
        answer = site.client.get(path)
        rules = dict(rule.strip().split(" ", 1) for rule in answer.headers["Content-Security-Policy"].split(";"))
        assert answer.status_code == 200
        assert rules["default-src"] == "'none'"
        assert rules.pop("trusted-types") == "service-worker"
        assert set(rules.values()) == {"'none'", "'self'", "'script'"}
        answer.close()


def test_a_games_files_are_served_from_its_package_and_nothing_else_of_it_is(site):
    answer = site.client.get("/static/games/hearts/game.js")
    assert (answer.status_code, answer.mimetype) == (200, "text/javascript")
    assert "Content-Security-Policy" in answer.headers
    for path in (
        "hearts/../rules.py",
        "hearts/../../kifu_nile/web/game.js",
        "hearts/none.js",
        "chess/game.js",
        "hearts/%00.js",
    ):
        assert site.client.get(f"/static/games/{path}").status_code == 404
