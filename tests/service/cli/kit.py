"""Records and checks that the tests of several commands share."""

from domain.games import GAMES
from tests.domain.audit.games import PEOPLE, SeededTables, play
from tests.support.disputes import kifu

HEARTS, BOSS = GAMES["hearts"], GAMES["boss"]


def seeded_with(seed):
    app = SeededTables()
    driver = app.open(["open", "bot"], "boss")
    app.tables.join(driver.id, "ann", seed=seed)
    return play(driver).record()


def other_record():
    return play(SeededTables(9).start(PEOPLE[:2], "boss")).record()


def is_refusal(result, saying):
    return (result.exit_code, result.stdout, result.stderr.count("\n"), saying in result.stderr) == (2, "", 1, True)


def admin(site, *arguments):
    result = kifu(site, "admin", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def refusal(site, *arguments):
    result = kifu(site, "admin", *arguments)
    assert result.exit_code in (1, 2)
    return result.stderr.splitlines()[-1]
