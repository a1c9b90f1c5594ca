"""`/referee selftest` passes on a sound Discord, and each of its lines fails on one that misbehaves."""

import re

import pytest

from benchmarks.loopback import Permission
from bot.selftest import checks as selftest
from bot.selftest.screens import Check
from cogs.handlers.admin import selftest as handler
from tests.loopback.inside import PATIENCE, offering, self_test

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def mo(server):
    return server.user("Morwenna", moderator=True)


def failures(report):
    return {Check(name): why for name, (verdict, why) in report.items() if verdict == "FAIL"}


def nth(number, pattern=""):
    """For `refuse`: that one among the requests that match."""
    seen = []
    return lambda body: re.search(pattern, body) and (seen.append(body) or len(seen) == number)


def having(pattern):
    return re.compile(pattern).search


UPLOAD, KEPT = r'"attachments":\[\{"id":0,', r'"attachments":\[\{"id":"'


@pytest.mark.parametrize("refusal_uses_response", [False, True])
async def test_every_line_passes_and_nothing_is_left_behind(server, channel, mo, refusal_uses_response):
    server.config.refusal_uses_response, pings = refusal_uses_response, []
    server.on_ping(pings.append)
    report = await self_test(server, channel, mo)
    assert {name: verdict for name, (verdict, _) in report.items()} == {
        check.value: "PASS" for check in Check
    }
    (thread,) = server.threads(channel)
    assert server.messages(channel) == []
    assert server.messages(thread) == []
    assert thread.archived
    assert [ping.user for ping in pings] == [mo]
    verdicts, pasted = server.messages(channel, mo)
    assert "passed" in verdicts.text
    assert verdicts.text.count("✅") == len(Check)
    assert "/threads: 1000000 in 300 s" in pasted.text
    assert not re.search(rf"\d{{15}}|token-|{server.config.token}|{mo.name}", pasted.text)


async def test_icons_that_are_not_uploaded_yet_are_counted_and_no_failure(server, channel, mo, monkeypatch):
    monkeypatch.setattr(selftest, "all_icons", lambda: {"mark_qi_1": None, "unheard_of": None})
    verdict, why = (await self_test(server, channel, mo))[Check.ICONS.value]
    assert verdict == "SKIP"
    assert why.endswith("1/2")


async def test_with_manage_threads_its_thread_goes_too(server, channel, mo):
    channel.granted = Permission.MANAGE_THREADS
    assert failures(await self_test(server, channel, mo)) == {}
    assert server.threads(channel) == []


@pytest.mark.parametrize(
    ("check", "route", "when", "code"),
    [
        (Check.BOARD_POST, "send", nth(1), 50035),
        (Check.BOARD_EDIT, "edit", nth(1), 50035),
        (Check.BOARD_DELETE, "delete", nth(1), 50013),
        (Check.USED_NONCE, "send", nth(3), 50035),
        (Check.PING, "send", having(r'"users":\["'), 50035),
        (Check.THREAD, "thread", nth(1), 160006),
        (Check.ARCHIVED, "send", having(r'"nonce":"\d+u"'), 50083),
        (Check.PANELS, "followup", nth(2), 50035),
        (Check.PICTURE, "token_edit", having(UPLOAD), 50035),
        (Check.KEPT, "token_edit", having(KEPT), 50035),
        (Check.CHANGED, "callback", having(UPLOAD), 50035),
        (Check.KEPT_ON_CLICK, "callback", having(KEPT), 50035),
        (Check.EMPTY_MENU, "followup", having('"min_values":0'), 50035),
        (Check.FORM, "callback", having('^{"type":9'), 50035),
        (Check.FILE, "followup", having(UPLOAD), 50035),
        (Check.REFUSAL, "callback", having('"custom_id":""'), 50006),
        (Check.CLEAR_UP, "delete", nth(2), 50013),
    ],
    ids=lambda value: value.name if isinstance(value, Check) else "",
)
async def test_a_line_fails_alone_with_discords_reason(server, channel, mo, check, route, when, code):
    server.faults.refuse(when, code=code, routes=[route])
    failed = failures(await self_test(server, channel, mo))
    assert failed.keys() == {check}
    assert f"code {code}" in failed[check]
    assert ("at components.0" in failed[check]) == (code == 50035)
    assert "1 check failed" in server.messages(channel, mo)[0].text


async def test_missing_permissions_are_named_and_the_test_still_ends(server, channel, mo):
    server.faults.revoke(channel, Permission.SEND_MESSAGES | Permission.ATTACH_FILES)
    report = await self_test(server, channel, mo, "Neither", "It has not")
    failed = failures(report)
    assert failed.keys() == {Check.PERMISSIONS, Check.BOARD_POST, Check.PING}
    assert failed[Check.PERMISSIONS] == "Send Messages, Attach Files"
    assert report[Check.PICTURE.value][0] == "SKIP"


async def test_a_private_thread_that_shuts_the_bot_out_is_named(server, channel, mo):
    failed = failures(await self_test(server, server.thread(channel, private=True), mo))
    assert "private thread" in failed[Check.PERMISSIONS]


async def test_a_discord_that_ignores_nonces_fails_and_both_posts_are_cleared(server, channel, mo):
    server.config.nonce_lifetime = 0
    assert failures(await self_test(server, channel, mo)).keys() == {Check.NONCE}
    assert server.messages(channel) == []


async def test_a_slow_upload_fails(server, channel, mo, monkeypatch):
    monkeypatch.setattr(selftest, "_IN_TIME", 0.1)
    report = await self_test(
        server, channel, mo, at_step=lambda step: server.faults.latency(0.15 * (step == 1))
    )
    assert failures(report).keys() == {Check.UPLOAD_TIME}


async def test_a_token_that_dies_of_a_refusal_fails_and_the_report_comes_by_the_one_before(
    server, channel, mo
):
    def at_step(step):
        if step == 3:
            server.faults.refuse(lambda body: '"custom_id":""' not in body, code=10062, routes=["callback"])

    assert "10062" in failures(await self_test(server, channel, mo, at_step=at_step))[Check.SECOND_RESPONSE]


async def test_what_discord_took_but_did_not_show_fails(server, channel, mo):
    failed = failures(await self_test(server, channel, mo, "Neither", "It has not"))
    assert failed.keys() == {Check.KEPT, Check.PING, Check.CHANGED}


async def test_only_a_moderator_runs_it_and_an_abandoned_one_clears_up(server, channel, mo, monkeypatch):
    ana = server.user("Ana")
    assert "Only a moderator" in (await server.slash(ana, channel, "referee selftest")).message.text
    monkeypatch.setattr(handler, "_ABANDONED_AFTER", 0.01)
    await server.slash(mo, channel, "referee selftest")
    await server.until(lambda: [thread for thread in server.threads(channel) if thread.archived], PATIENCE)
    await server.until(
        lambda: "Step 1" in server.messages(channel, mo)[0].text and not server.messages(channel), PATIENCE
    )
    assert "is over" in (await server.click(mo, *offering(server, channel, mo, "selftest"))).message.text
