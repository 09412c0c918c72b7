def test_the_client_is_served_under_a_policy_that_allows_nothing_inline_or_foreign(site):
    for path in "/", "/static/main.js", "/static/icon.svg":
        answer = site.client.get(path)
        rules = dict(rule.strip().split(" ", 1) for rule in answer.headers["Content-Security-Policy"].split(";"))
        assert answer.status_code == 200
        assert rules["default-src"] == "'none'"
        assert set(rules.values()) == {"'none'", "'self'", "'script'"}
        answer.close()
