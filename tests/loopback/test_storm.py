from benchmarks.faults import Plan, run
from benchmarks.faults.abandoned import LIVE, SLOW
from benchmarks.faults.mischief import MISCHIEF
from benchmarks.faults.mishaps import OF_DISCORD, OF_THE_HOST
from benchmarks.faults.nights import OF_NIGHTS
from benchmarks.loopback import HURRIED, Config
from benchmarks.people import Habits
from tests.loopback.rig import posix


@posix
async def test_every_promise_holds_while_all_kinds_of_fault_overlap():
    config = Config.unlimited()
    config.ack_deadline = 2
    habits = Habits(pause=0.02, patience=1, invitations=0.5, logs=0.05, puzzles=0.5)
    plan = Plan(
        seed=1,
        tables=5,
        kills=2,
        rounds=1,
        longest=0.4,
        habits=habits,
        config=config,
        env=HURRIED,
        brief=True,
        night_rounds=1,
        abandoned=[LIVE, SLOW],
    )
    report = await run(plan)
    assert report.findings.breaches() == {}
    assert set(report.struck) == {
        "sigkill",
        *(fault.__name__ for fault in OF_THE_HOST + OF_DISCORD + MISCHIEF + OF_NIGHTS),
    }
    assert report.figures["nights_finished"] >= 1
    assert report.figures["games_finished"] >= plan.tables
    assert report.figures["messages_checked"] > report.figures["moves"] > 0
    for feature in ("private_games", "reviews", "puzzles_solved"):
        assert report.figures[feature] >= 1, feature
