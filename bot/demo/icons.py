"""The bot's icons in the demo. simcord drops an uploaded emoji's picture, so they are put in by hand."""

from typing import Any

from simcord.backend.cdn import CDN_BASE

from bot.icons import all_icons
from engine.icons import use_icons


def supply_icons(env: Any) -> None:
    """Give a simcord environment every icon as an application emoji, and have the bot use them."""
    uploaded = {}
    for name, (icon, _, draw) in all_icons().items():
        emoji = env.backend.create_application_emoji(name)
        env.backend.cdn._blobs[f"{CDN_BASE}/emojis/{emoji.id}.png"] = draw()
        uploaded[icon] = f"<:{name}:{emoji.id}>"
    use_icons(uploaded)
