"""Cyclémental in seven exercises, under the standard rules. The tutor has seat 1."""

from engine.language import marked
from engine.lesson import Exercise

_DECK = ["earth", "metal", "wood", "water", "fire"] * 4

LESSON = (
    Exercise(
        title=marked("Attack"),
        position={"hands": [["qi", "fire", "water"], ["qi", "earth", "earth", "wood"]], "deck": _DECK},
        idea=marked("You win by holding 3 Qi. Cards get you there, and attacks win you cards."),
        task=marked("Fire and Water are creatures. Tap either to attack with it."),
        solutions=[
            ["0 attack fire @1", "1 pass", "1 give wood"],
            ["0 attack water @1", "1 pass", "1 give wood"],
        ],
        outcome=marked(
            "The tutor had to give you a card, and your creature came back. You get one attack a turn."
        ),
        mistakes={"end": marked("That would end your turn with your attack unused. Attack first.")},
    ),
    Exercise(
        title=marked("Counter"),
        position={
            "hands": [["qi", "water", "wood", "wood"], ["qi", "fire", "metal"]],
            "deck": _DECK,
            "turn": 1,
        },
        opening=["1 attack fire @0"],
        idea=marked("Now you are attacked. Each element beats two others, and Water beats Fire."),
        task=marked("Counter with your Water, and keep either creature."),
        solutions=[["0 counter water", "0 keep-attack"], ["0 counter water", "0 keep-defence"]],
        outcome=marked(
            "You gave nothing away, and the tutor lost a card. No need to learn the elements by heart: "
            "you are offered only the counters that work."
        ),
        mistakes={"pass": marked("Taking the hit would cost you a card. Your Water stops it for free.")},
    ),
    Exercise(
        title=marked("Combo"),
        position={
            "hands": [["qi", "fire", "fire", "metal"], ["qi", "earth", "water", "wood"]],
            "deck": _DECK,
        },
        idea=marked(
            "Creatures of one element pay for a combo, once a turn. No creature can counter a combo."
        ),
        task=marked("Play **Ignite**, which costs your two Fire."),
        solutions=[["0 ignite fire fire @1", "1 pass", "1 give water", "1 give wood"]],
        outcome=marked(
            "The tutor gave you two cards. Your Fire went to the pile, and you still have your attack."
        ),
        mistakes={
            "attack": marked("An attack wins one card, and Ignite wins two. A real turn has room for both."),
            "end": marked("That would end your turn with your combo unused."),
        },
    ),
    Exercise(
        title=marked("Spell"),
        position={
            "hands": [["qi", "red-pocket", "wood"], ["qi", "earth"]],
            "deck": ["qi", "nullify", *_DECK],
        },
        idea=marked("Spells do not use up your attack or your combo. And look: the deck has a Qi on top."),
        task=marked("Cast **Red Pocket** to draw 2."),
        solutions=[["0 red-pocket"]],
        outcome=marked("That is your second Qi, and your turn is not over. Everyone can see who holds Qi."),
        mistakes={
            "attack": marked("An attack draws nothing from the deck. Red Pocket does."),
            "end": marked("That would draw just one card and end your turn. Red Pocket draws two first."),
        },
    ),
    Exercise(
        title=marked("Guard your Qi"),
        position={
            "hands": [["qi", "qi", "nullify"], ["qi", "fire", "fire", "earth"]],
            "deck": _DECK,
            "turn": 1,
        },
        opening=["1 ignite fire fire @0"],
        idea=marked(
            "You give Qi only once your other cards run out, so they guard it. "
            "This Ignite demands two cards, and you have one guard."
        ),
        task=marked("Save your Qi with **Nullify**."),
        solutions=[["0 nullify", "1 pass"]],
        outcome=marked("Your Qi is safe for now, but no card guards it. In a real game, keep a few in hand."),
        mistakes={
            "pass": marked("You would hand over your Nullify and then a Qi, to make up the two cards.")
        },
    ),
    Exercise(
        title=marked("Last call"),
        position={"hands": [["qi", "qi", "freeze"], ["qi", "qi", "qi"]], "deck": ["wood", *_DECK]},
        opening=["0 end"],
        idea=marked(
            "The tutor holds 3 Qi, and wins as their turn starts. First, the others get a last call."
        ),
        task=marked("Cast **Freeze** on the tutor. It costs one other card."),
        solutions=[["0 freeze wood @1", "1 pass"]],
        outcome=marked("The tutor’s turn never started, so they have not won. You have one turn to act."),
        mistakes={"pass": marked("If you pass, the tutor wins. Only Freeze stops a win at a last call.")},
    ),
    Exercise(
        title=marked("Win"),
        position={"hands": [["qi", "qi", "fire"], ["qi", "qi", "qi"]], "deck": _DECK},
        idea=marked("No card guards the tutor’s Qi, so the next thing that they give is a Qi."),
        task=marked("Attack, and take one."),
        next_task=marked("You have 3 Qi. End your turn, and hold them until your next one starts."),
        solutions=[["0 attack fire @1", "1 pass", "0 end", "1 end", "1 pass"]],
        outcome=marked("You won! Strip their guards, take their Qi, and guard your own."),
        mistakes={"end": marked("The tutor would keep 3 Qi and win. Take one first.")},
    ),
)
