"""The bag, the quest log and the chat. Each is always there, and a slice says which one shows."""

import sounds
import story
from dialogue import description
from game import Vale
from items import ITEMS
from progress import Progress
from quests import Quest

from truetick import Friend, Message, View, ui

SLOTS = 16
CHAT_LINES = 30


class Panels:
    def __init__(self, view: View) -> None:
        self.view = view
        self.messages: list[Message] = []
        self.open = ui.Slice("panel", "")
        self.open.subscribe(lambda name: view.audio.play(sounds.PAGE, pitch=1.0 if name else 0.8))

    def toggle(self, name: str) -> None:
        self.open.set("" if self.open.value == name else name)

    def hear(self, message: Message) -> None:
        self.messages = self.messages[-CHAT_LINES:] + [message]

    def tabs(self) -> ui.Node:
        return ui.row(
            self.tab("Bag", "item_bag", "i"),
            self.tab("Quests", "item_scroll", "q"),
            self.tab("Chat", "item_chat", "c").shown(self.view.online),
            ui.hotkey("Escape", lambda: self.open.set("")).shown(self.open.value != ""),
        )

    def tab(self, name: str, icon: str, key: str) -> ui.Node:
        return (
            ui.button(
                name,
                icon=icon,
                on_click=lambda: self.toggle(name),
                selected=self.open.value == name,
                style="tab",
            )
            .hotkey(key)
            .css("--key", f"'{key.upper()}'")
        )

    def all(self, game: Vale, progress: Progress) -> list[ui.Node]:
        return [
            self.bag(game, progress).shown(self.open.value == "Bag"),
            log(progress).shown(self.open.value == "Quests"),
            self.chat(game).shown(self.open.value == "Chat"),
        ]

    def bag(self, game: Vale, progress: Progress) -> ui.Node:
        slots = [self.slot(game, progress, item) for item in progress.bag]
        empty = [ui.column(style="slot empty") for _ in range(SLOTS - len(slots))]
        return ui.panel(
            ui.heading("Bag"),
            ui.text(f"Attack {progress.attack} · Defence {progress.defence}", style="muted"),
            ui.grid(*(slots + empty), columns=4),
            style="side",
        )

    def slot(self, game: Vale, progress: Progress, item: str) -> ui.Node:
        view, ware, count, worn = self.view, ITEMS[item], progress.count(item), progress.wears(item)
        return (
            ui.button(
                "",
                ui.text(count if count > 1 else "", style="count"),
                icon=f"item_{item}",
                style="slot worn" if worn else "slot",
            )
            .label(f"{ware.name}, worn" if worn else f"{ware.name}, {count}")
            .keyed(item)
            .tooltip(description(item))
            .menu(
                description(item) if view.touch else None,  # A finger has seen no tooltip.
                ui.button("Use", on_click=lambda: view.send(game.use, item))
                if ware.heals
                else None,
                ui.button(
                    "Take off" if worn else "Equip", on_click=lambda: view.send(game.equip, item)
                )
                if ware.slot
                else None,
                ui.button("Drop", on_click=lambda: view.send(game.drop, item)),
            )
        )

    def chat(self, game: Vale) -> ui.Node:
        lines = [ui.text(f"{message.name}: {message.text}") for message in reversed(self.messages)]
        entry = ui.text_input("Say something", on_submit=self.view.say).hotkey("Enter")
        return ui.panel(
            ui.heading(f"{len(game.players)} here"),
            ui.column(*lines, style="scroll lines").live(),
            entry.focused() if self.open.value == "Chat" else entry,
            ui.column(*[self.friend(friend) for friend in self.view.friends], style="scroll"),
            style="side",
        )

    def friend(self, friend: Friend) -> ui.Node:
        where = f"in {friend.game}" if friend.game else "online" if friend.online else "offline"
        return ui.row(
            ui.text(f"{friend.name} ({where})", style="grow"),
            ui.button(
                "Invite", on_click=lambda: self.view.invite(friend), disabled=not friend.online
            ),
        ).keyed(friend.id)


def log(progress: Progress) -> ui.Node:
    return ui.panel(
        ui.heading("Quests"),
        tracker(progress),
        *[
            ui.text(f"✓ {quest.title}", style="muted")
            for quest in story.QUESTS
            if quest.id in progress.done
        ],
        ui.text(f"{len(progress.done)} of {len(story.QUESTS)} done", style="small muted"),
        style="side",
    )


def tracker(progress: Progress) -> ui.Node:
    quest = story.next_quest(progress)
    if quest is None:
        return ui.text("The lantern burns again.")
    return ui.column(*[ui.text(quest.title, style="title")] + steps(quest, progress), style="steps")


def steps(quest: Quest, progress: Progress) -> list[ui.Node]:
    if quest.id not in progress.quests:
        return [ui.text(f"Talk to {story.PEOPLE[quest.giver].name}")]
    if quest.is_ready(progress):
        return [ui.text(f"Go to {story.PEOPLE[quest.receiver].name}")]
    goals = [ui.text(f"{name} {done}/{needed}") for name, done, needed in quest.goals(progress)]
    return [ui.text(quest.task, style="task")] + goals
