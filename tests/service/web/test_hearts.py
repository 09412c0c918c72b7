from playwright.sync_api import expect

ONE_HAND = {"start_score": 1}


def pass_three(player):
    for _ in range(3):
        player.stage.locator(".hand .legal").last.click(position={"x": 12, "y": 30})
    player.button("Pass left").click()


def play_a_card(player):
    player.stage.locator(".hand .legal").first.click(position={"x": 12, "y": 30})


def test_a_game_is_finished_by_clicking(ann):
    table = ann.open_table("hearts", options=ONE_HAND)
    pass_three(ann)
    while ann.has_turn():
        play_a_card(ann)
    assert ann.view(table)["result"]["reason"] == "played_out"
    expect(ann.stage.locator(".hand .card")).to_have_count(0)
