"""The Lantern of Vale. To add to it, add a Quest; a Person also needs a place on a map."""

from progress import Progress
from quests import Person, Quest, Talk

PEOPLE = {
    "maren": Person(
        "Elder Maren",
        "village",
        "Eighty years, and I never knew how dark the square could be.",
        "Look at it shine. I may sit out here all night.",
    ),
    "tam": Person(
        "Tam the baker",
        "village",
        "Hurt? Open your bag and eat something. It is my answer to everything.",
        "I am naming a bun after you. It is a bit lumpy, but it has a good heart.",
    ),
    "bram": Person(
        "Bram the smith",
        "village",
        "A beast rears up before it strikes. That is your moment to step back.",
        "Hm. Good work. There, I have said it.",
    ),
    "pip": Person(
        "Pip the pedlar",
        "village",
        "Buns, tonics, sharp things! And I buy whatever you scrape off the forest.",
        "Heroes pay the same as everyone. But I do smile more.",
        trades=True,
    ),
    "wren": Person(
        "Ranger Wren",
        "forest",
        "Rest by the fire if you are hurt. Nothing comes near it.",
        "The owls are back. That is how I knew you had done it.",
    ),
    "odo": Person(
        "Old Odo",
        "cave",
        "Warm yourself. Forty years down here, and I still bang my head.",
        "Quiet down here without the brute. I almost miss it. Almost.",
    ),
}

QUESTS = [
    Quest(
        "berries", "Breakfast first", "Pick 3 sunberries in the garden, and take them to Tam.",
        giver="maren", receiver="tam", bring={"berry": 3},
        offer=[
            "A traveller! You come on a bad morning. Our great lantern has gone out.",
            "Something with wings took its Ember in the night, and flew east over the forest.",
            "But nobody goes after it hungry. Pick some sunberries in the garden for Tam.",
        ],
        thanks=["Sunberries! Give me one moment... there. Careful, they are hot."],
        coins=10, xp=10, gifts={"bun": 3},
    ),
    Quest(
        "lunch", "The ranger's lunch", "Carry a berry bun east, to Wren's camp in the forest.",
        giver="tam", receiver="wren", after="berries", bring={"bun": 1},
        offer=[
            "If anything flew over the forest, Wren saw it. Wren sees everything but mealtimes.",
            "Take the east road, and bring her a bun. She talks more when she has eaten.",
        ],
        thanks=[
            "Is that one of Tam's? Bless you.",
            "Yes, I saw it. A bat as wide as a cart, with a light in its jaws. The Gloomwing.",
        ],
        coins=10, xp=15,
    ),
    Quest(
        "slimes", "Things that creep", "Defeat 4 slimes near the camp, and tell Wren.",
        giver="wren", receiver="wren", after="lunch", prey="slime", kills=4,
        offer=[
            "With the lantern out, the slimes are creeping toward the village.",
            "Show me what you can do with that stick. Pick one, and keep at it.",
        ],
        thanks=["Not bad. Take my spare vest, and mind you put it on: it is no use in your bag."],
        coins=15, xp=25, gifts={"vest": 1},
    ),
    Quest(
        "tusks", "A proper sword", "Take 2 tusks from the boars over the bridge, for Bram.",
        giver="wren", receiver="bram", after="slimes", bring={"tusk": 2},
        offer=[
            "You cannot face the Gloomwing with firewood.",
            "Bram has a blade that wants a hilt. Bring him tusks from the boars across the river.",
        ],
        thanks=["Hm. Good tusks.", "There. Hold the blunt end."],
        xp=40, gifts={"sword": 1},
    ),
    Quest(
        "moonwort", "The missing miner", "Pick 3 moonwort in the forest, and find Odo in the cave.",
        giver="bram", receiver="odo", after="tusks", bring={"moonwort": 3},
        offer=[
            "My father went into the cave after that thing. He is seventy-four.",
            "He will have hurt his leg. He always does. Take him moonwort.",
            "...Tell him I was not worried.",
        ],
        thanks=["It is only my leg! Who told you?", "Not worried, eh? He is a good lad."],
        coins=30, xp=50, gifts={"potion": 2},
    ),
    Quest(
        "crystals", "An edge of light", "Mine 4 glow crystals and defeat 3 bats, for Odo.",
        giver="odo", receiver="odo", after="moonwort", bring={"crystal": 4}, prey="bat", kills=3,
        offer=[
            "Steel only annoys the Gloomwing. What it fears is light.",
            "Fetch me glow crystals, and thin out those bats so that I can hear myself work.",
        ],
        thanks=["Who do you think taught Bram? Here: the best thing that I ever made."],
        xp=70, gifts={"blade": 1},
    ),
    Quest(
        "ember", "The Lantern of Vale", "Win the Ember from the Gloomwing, and bring it to Maren.",
        giver="odo", receiver="maren", after="crystals", bring={"ember": 1},
        offer=[
            "It roosts at the very end of the cave, curled around the Ember.",
            "I think it was only cold, poor brute. But so is the village.",
            "When a red ring shows, get out of it. Then go back in and hit it.",
        ],
        thanks=[
            "Oh. Oh, it is still warm.",
            "Up it goes... there! They will see that from the far side of the forest.",
            "You came as a traveller. Whenever you see this light, you are looking at home.",
        ],
        coins=200, xp=150, gifts={"mail": 1},
    ),
]  # fmt: skip


def is_over(progress: Progress) -> bool:
    return QUESTS[-1].id in progress.done


def under_way(progress: Progress) -> list[Quest]:
    return [quest for quest in QUESTS if quest.id in progress.quests]


def next_quest(progress: Progress) -> Quest | None:
    for quest in QUESTS:
        if quest.id in progress.quests or quest.is_on_offer(progress):
            return quest
    return None


def talk_to(speaker: str, progress: Progress) -> Talk:
    for quest in QUESTS:
        if quest.receiver == speaker and quest.is_ready(progress):
            return Talk(speaker, quest.thanks, reward=quest)
        if quest.giver == speaker and quest.is_on_offer(progress):
            return Talk(speaker, quest.offer, offer=quest)
        if speaker in (quest.giver, quest.receiver) and quest.id in progress.quests:
            return Talk(speaker, [quest.task])
    person = PEOPLE[speaker]
    words = person.farewell if is_over(progress) else person.greeting
    return Talk(speaker, [words], shop=person.trades)
