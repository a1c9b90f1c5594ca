from engine.runtime.retry import retry_delay


def test_the_wait_doubles_up_to_the_longest():
    assert [retry_delay(failures, 5, 30) for failures in range(1, 6)] == [5, 10, 20, 30, 30]


def test_any_number_of_failures_gives_the_longest_wait():
    assert retry_delay(10_000) == 60
