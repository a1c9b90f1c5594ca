"""The question before forgetting."""

from bot.screens.components.builders import DANGER, Message, button, note
from bot.screens.components.ids import control
from engine.language import tr


def forget_question(privacy_url: str | None) -> Message:
    effect = tr(
        "This removes your id, name, ratings and figures, for every game and in every server. "
        "A computer takes any seat that you hold. Games that you played stay, without your name. "
        "**It cannot be undone.**"
    )
    policy = f"\n[{tr('Privacy policy')}](<{privacy_url}>)" if privacy_url else ""
    return note(
        f"### {tr('Forget you?')}\n{effect}{policy}",
        button(tr("Forget me"), control("forget"), DANGER),
        button(tr("Keep my data"), control("keep")),
    )
