import asyncio
import json
import math
from types import SimpleNamespace

import discord
import pytest
from discord import ui

from benchmarks.loopback import Upload

from .test_server_kit import file, refused, staged, view


async def test_a_command_carries_every_kind_of_option():
    async with staged() as scene:
        rival, record = scene.server.user("Player 2"), Upload("my game.json", b"{}")
        _, heard = await scene.command(pace="slow", computers=2, thread=True, rival=rival, record=record)
        given = heard.namespace
        assert given.pace == "slow"
        assert given.computers == 2
        assert given.thread
        assert given.rival.id == rival.id
        assert given.rival.display_name == "Player 2"
        assert await given.record.read() == b"{}"
        assert heard.command.qualified_name == "game start"
        assert abs((discord.utils.utcnow() - heard.created_at).total_seconds()) < 60
        assert not heard.permissions.manage_messages


async def test_what_a_client_would_not_send_is_refused_before_it_is_sent():
    async with staged() as scene:
        server, user = scene.server, scene.user
        for line, options, why in [
            ("nothing", {}, "not among"),
            ("game", {}, "needs a subcommand"),
            ("game stop", {}, "no subcommand"),
            ("game start", {"colour": "red"}, "no option"),
            ("game start", {"computers": True}, "does not fit"),
            ("game start", {"computers": 6}, "from 0 to 5"),
        ]:
            with pytest.raises(ValueError, match=why):
                server.slash(user, scene.channel, line, **options)
        menu = ui.Select(custom_id="menu", options=[discord.SelectOption(label="a")])
        board = await scene.board(menu, ui.Button(label="Off", custom_id="off", disabled=True))
        for act, why in [
            (lambda: server.click(user, board, "Off"), "disabled"),
            (lambda: server.click(user, board, "Go"), "No control"),
            (lambda: server.select(user, board, "menu", ["b"]), "offers"),
            (lambda: server.select(user, board, "menu", []), "1 to 1"),
        ]:
            with pytest.raises(ValueError, match=why):
                act()
        assert server.stats.interactions == 0


async def test_autocomplete_returns_its_choices():
    async with staged() as scene:
        ack = await scene.server.autocomplete(scene.user, scene.channel, "game start", "pace", pace="li")
        assert ack.type == 8
        assert ack.choices == ({"name": "live", "value": "live"},)


async def test_an_ephemeral_message_is_its_viewers_alone_and_out_of_reach_of_channel_routes():
    async with staged() as scene:
        server, other = scene.server, scene.server.user("Player 2")
        sent, heard = await scene.command()
        receipt = await heard.response.send_message(view=view("Your hand"), ephemeral=True)
        ack = await sent
        assert ack.type == 4
        assert ack.message.id == receipt.message_id
        assert ack.message.text == "Your hand"
        assert 0 < ack.latency < 3
        assert server.messages(scene.channel, scene.user) == [ack.message]
        assert server.messages(scene.channel, other) == server.messages(scene.channel) == []
        with pytest.raises(ValueError, match="cannot see"):
            server.click(other, ack.message, "Go")
        with refused(10008):
            await scene.place.get_partial_message(ack.message.id).edit(view=view())


async def test_a_placeholder_is_filled_followed_up_and_deleted_and_listeners_see_each_step():
    async with staged() as scene:
        changes = []
        scene.server.on_change(changes.append)
        sent, heard = await scene.command()
        await heard.response.defer(ephemeral=True)
        assert (await sent).message.loading
        await heard.edit_original_response(view=view("Ready"))
        assert sent.original.text == "Ready"
        assert not sent.original.loading
        followup = await heard.followup.send(view=view("For all"), wait=True)
        await followup.edit(view=view("For everyone"))
        assert [message.text for message in sent.followups] == ["For everyone"]
        await heard.delete_original_response()
        assert [(change.kind, change.viewer) for change in changes] == [
            ("create", scene.user),
            ("edit", scene.user),
            ("create", None),
            ("edit", None),
            ("delete", scene.user),
        ]
        with refused(10008):
            await heard.edit_original_response(view=view())


async def test_the_first_follow_up_fills_the_placeholder_and_keeps_its_visibility():
    async with staged() as scene:
        sent, heard = await scene.command()
        await heard.response.defer()
        await heard.followup.send(view=view("Secret"), ephemeral=True)
        assert [message.text for message in scene.server.messages(scene.channel)] == ["Secret"]
        assert sent.followups == []


async def test_after_a_silent_acknowledgement_the_original_is_the_clicked_message():
    async with staged() as scene:
        board = await scene.board()
        sent, heard = await scene.click(board)
        await heard.response.defer()
        await heard.edit_original_response(view=view("A hand"))
        assert (await sent).type == 6
        assert scene.server.latest(board).text == "A hand"
        assert board.text == "Board"


async def test_a_reference_finds_an_earlier_file_only_if_the_edit_lists_it():
    async with staged(keep_files=True) as scene:
        sent, heard = await scene.command()
        await heard.response.send_message(view=view(picture="hand.png"), file=file(), ephemeral=True)
        first = (await sent).message
        assert first.attachments[0].data == file().fp.read()
        assert first.components[1]["items"][0]["media"]["url"] == first.attachments[0].url
        kept = SimpleNamespace(to_dict=lambda: {"id": first.attachments[0].id, "filename": "hand.png"})
        await heard.edit_original_response(view=view("Again", picture="hand.png"), attachments=[kept])
        assert sent.original.attachments == first.attachments
        for edit in [
            {"view": view(picture="hand.png"), "attachments": []},
            {"view": view(picture="hand.png")},
            {"view": view(picture="other.png")},
            {"attachments": []},
        ]:
            with refused(50035):
                await heard.edit_original_response(**edit)
        scene.server.config.keep_files = False
        click, heard = await scene.click(sent.original)
        await heard.response.edit_message(view=view(picture="b.png"), attachments=[file("b.png", b"123")])
        ack = await click
        assert ack.type == 7
        assert [(a.filename, a.size, a.data) for a in ack.message.attachments] == [("b.png", 3, None)]


async def test_a_modal_is_filled_by_id_or_label_and_keeps_its_defaults():
    class Rules(ui.Modal, title="House rules"):
        goal = ui.Label(text="Goal", component=ui.TextInput(custom_id="goal", max_length=2))
        hand = ui.Label(text="Hand", component=ui.TextInput(custom_id="hand", default="5"))
        pace = ui.Label(text="Pace", component=ui.Select(options=[discord.SelectOption(label="slow")]))
        rated = ui.Label(text="Rated", component=ui.Checkbox())

        async def on_submit(self, interaction):
            said = [self.goal.component.value, self.hand.component.value, *self.pace.component.values]
            await interaction.response.edit_message(view=view(f"{said} {self.rated.component.value}"))

    async with staged() as scene:
        board = await scene.board()
        sent, heard = await scene.click(board)
        await heard.response.send_modal(Rules())
        modal = (await sent).modal
        with pytest.raises(ValueError, match="1 to 2 characters"):
            scene.server.submit_modal(modal, {"goal": "100", "Pace": "slow"})
        ack = await scene.server.submit_modal(modal, {"goal": "12", "Pace": "slow", "Rated": True})
        assert ack.message.id == board.id
        assert ack.message.text == "['12', '5', 'slow'] True"


async def test_selections_and_stale_made_up_and_repeated_clicks_all_arrive():
    async with staged() as scene:
        server, options = scene.server, [discord.SelectOption(label=name) for name in "abc"]
        board = await scene.board(ui.Select(custom_id="menu", options=options, max_values=2))
        await scene.place.get_partial_message(board.id).edit(view=view("Moved on"))
        server.select(scene.user, board, "menu", ["a", "c"])
        assert (await scene.client.next()).data["values"] == ["a", "c"]
        server.repeat(server.forge(scene.user, board, "anything", ["at all"]))
        first, second = await scene.client.next(), await scene.client.next()
        assert first.id == second.id
        assert first.data["custom_id"] == "anything"
        await first.response.defer()
        with refused(40060):
            await second.response.defer()


async def test_a_late_answer_finds_the_interaction_gone():
    async with staged(ack_deadline=0.05) as scene:
        sent, heard = await scene.command()
        ack = await sent
        assert ack.type is None
        assert ack.latency == math.inf
        assert sent.delivered
        with refused(10062):
            await heard.response.defer()
        with refused(10015):
            await heard.followup.send("Late")
        assert scene.server.stats.unanswered == 1


async def test_a_token_dies_with_age_or_on_demand_and_a_new_click_revives_its_message():
    async with staged() as scene:
        sent, heard = await scene.command()
        await heard.response.send_message(view=view(), ephemeral=True)
        scene.server.faults.expire_tokens(scene.user)
        with refused(50027):
            await heard.edit_original_response(view=view())
        click, heard = await scene.click(sent.original)
        await heard.response.edit_message(view=view("Revived"))
        assert (await click).message.text == "Revived"
        scene.server.config.token_lifetime = 0.01
        await asyncio.sleep(0.02)
        with refused(50027):
            await heard.edit_original_response(view=view())
        assert scene.server.stats.invalid_requests == 2


async def test_old_ephemerals_are_dismissed_and_the_bot_cannot_tell():
    async with staged(ephemerals_kept=2) as scene:
        opened = []
        for text in "abc":
            opened.append((await scene.command())[1])
            await opened[-1].response.send_message(view=view(text), ephemeral=True)
        scene.server.dismiss(scene.server.messages(scene.channel, scene.user)[0])
        changes = []
        scene.server.on_change(changes.append)
        for heard in opened:
            await heard.edit_original_response(view=view("Edited"))
        assert len(changes) == len(scene.server.messages(scene.channel, scene.user)) == 1


async def test_requests_are_logged_with_the_json_of_their_forms(tmp_path):
    log = tmp_path / "requests.jsonl"
    async with staged(log=log) as scene:
        _, heard = await scene.command()
        await heard.response.send_message(view=view(picture="hand.png"), file=file())
    last = json.loads(log.read_text().splitlines()[-1])
    assert last["method"] == "POST"
    assert last["path"] == f"/api/v10/interactions/{heard.id}/{heard.token}/callback"
    assert last["json"]["data"]["components"][1]["items"][0]["media"] == {"url": "attachment://hand.png"}


async def test_a_listeners_failure_ends_the_run_and_never_reaches_the_bot():
    async def run():
        async with staged() as scene:
            scene.server.on_change(lambda change: 1 / 0)
            assert (await scene.post())[0] == 200

    with pytest.raises(ExceptionGroup) as caught:
        await run()
    assert caught.group_contains(ZeroDivisionError)
