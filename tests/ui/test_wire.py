"""What a view sends to the page, and what comes back."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from truetick import ui
from truetick.engine.ui import wire


def path(*indices):
    return b"".join(index.to_bytes(2, "big") for index in indices)


def published(message):
    """The JSON of the first slice in a message."""
    assert message[0] == wire.SLICE
    rest = message[2 + message[1] :]
    start = next(index for index, byte in enumerate(rest) if byte < 128) + 1
    return json.loads(rest[start:-1])


def test_an_unchanged_tree_sends_nothing():
    def build():
        return ui.row(ui.text("Score 1"), ui.button("Go", on_click=lambda: None))

    assert b"Score 1" in wire.render(build())
    assert wire.render(build()) == b""


def test_a_change_sends_only_its_own_branch():
    def build(score):
        return ui.screen(ui.grid(*[ui.text(f"Item {n}") for n in range(500)]), ui.text(score))

    wire.render(build(1))
    message = wire.render(build(2))
    assert b"Item" not in message
    assert len(message) < 60


def test_the_newest_callback_runs_even_if_nothing_was_sent():
    clicked = []
    for turn in range(3):
        wire.render(ui.row(None, ui.button("Go", on_click=lambda t=turn: clicked.append(t))))
    wire.deliver(path(1), "click", "")
    assert clicked == [2]


def test_a_path_reaches_past_255_children():
    clicked = []
    wire.render(
        ui.grid(*[ui.button("", on_click=lambda n=n: clicked.append(n)) for n in range(300)])
    )
    wire.deliver(path(299), "click", "")
    assert clicked == [299]


def test_an_event_for_a_node_that_has_gone_is_dropped():
    clicked = []
    wire.render(ui.row(ui.button("Go", on_click=lambda: clicked.append(1))))
    wire.deliver(path(1), "click", "")
    wire.deliver(path(0, 0), "click", "")
    assert clicked == []


def test_methods_leave_the_original_node_as_it_was():
    plain = ui.button("Go")
    wire.render(plain)
    plain.at("top").tooltip("Why").keyed(3).on_hover(print)
    assert wire.render(ui.button("Go")) == b""
    assert wire.render(plain) == b""


@pytest.mark.parametrize(
    ("value", "maximum", "permille"),
    [(1, 4, "250"), (9, 4, "1000"), (-1, 4, "0"), (1, 0, "0"), (float("nan"), 1, "0")],
)
def test_a_bar_stays_within_its_ends(value, maximum, permille):
    props = ui.bar(value, maximum).props
    assert props[props.index("value") + 1] == permille


plain_data = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.floats(-1e300, 1e300),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, database=None)
@given(plain_data)
def test_a_slice_reaches_the_page_as_json(value):
    ui.Slice("value", value)
    assert published(wire.render(None)) == value


def test_subscribers_hear_of_changes_until_they_leave():
    heard = []
    gold = ui.Slice("gold", 1)
    unsubscribe = gold.subscribe(heard.append)
    gold.set(1)
    gold.set(2)
    wire.deliver(b"", "@set:gold", "7")
    unsubscribe()
    gold.set(8)
    assert heard == [2, 7]


def test_a_later_handler_of_an_action_takes_the_place_of_the_first():
    first, second = [], []
    ui.on_action("use", first.append)
    ui.on_action("use", second.append)
    wire.deliver(b"", "@use", "potion")
    assert (first, second) == ([], ["potion"])


def test_a_slice_refuses_what_json_cannot_hold():
    with pytest.raises(TypeError, match="a slice holds"):
        ui.Slice("odd", object())
