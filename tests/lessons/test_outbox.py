"""What a browser is sent for a step's run. tests/browser/test_patches.py looks at the result."""

import asyncio

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_cache import populate_hash_if_needed

from lessons.shared.outbox import HOLD_SECONDS, Outbox

DONE = ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY
INTERRUPTED = ForwardMsg.FINISHED_EARLY_FOR_RERUN
WAIT = object()


def part(place, **delta):
    message = ForwardMsg(delta={"fragment_id": "step", **delta}, metadata={"delta_path": place})
    populate_hash_if_needed(message)
    return message


def box(*place, kind="flex_container"):
    return part([0, *place], add_block={kind: {}})


def words(body, *place):
    return part([0, *place], new_element={"markdown": {"body": body}})


def field(name, *place, assigned=False):
    element = {"text_input": {"id": name}, "has_one_shot_effect": assigned}
    return part([0, *place], new_element=element)


def run(*parts, end=DONE, fragments=("step",)):
    name = {"run": {"fragment_ids": fragments}}
    return [
        ForwardMsg(new_session={}, metadata=name),
        ForwardMsg(session_status_changed={"script_is_running": True}),
        box(),
        *parts,
        ForwardMsg(script_finished=end, metadata=name),
        ForwardMsg(session_status_changed={"script_is_running": False}),
    ]


def answer(*runs):
    """What is written for the last of these runs."""

    async def deliver():
        written = []
        outbox = Outbox(written.append)
        for messages in runs:
            written.clear()
            for message in messages:
                await asyncio.sleep(2 * HOLD_SECONDS) if message is WAIT else outbox.send(message)
        return written

    return asyncio.run(deliver())


END = ForwardMsg(script_finished=DONE)


def test_only_what_changed_is_sent():
    before = run(words("a", 0), field("x", 1), words("b", 2))
    after = run(words("a", 0), field("x", 1), words("c", 2), words("d", 3))
    assert answer(before, after) == [words("c", 2), words("d", 3), END]
    assert answer(before, after, after) == [END]


def test_a_figure_goes_first():
    def step(data):
        figure = {"bidi_component": {"id": "figure", "bytes": data.encode()}}
        return words(data, 0), part([0, 1], new_element=figure)

    assert answer(run(*step("a")), run(*step("b"))) == [*reversed(step("b")), END]


def test_a_value_is_assigned_again_even_if_it_is_the_same():
    assigning = run(field("x", 0, assigned=True))
    assert answer(assigning, assigning) == [field("x", 0, assigned=True), END]


def test_what_is_no_longer_drawn_is_blanked_and_comes_back_whole():
    long, short = run(words("a", 0), box(1), words("b", 1, 0)), run(words("a", 0))
    blank, end = answer(long, short)
    assert blank.delta.new_element.HasField("empty")
    assert (blank.metadata.delta_path, end) == ([0, 1], END)
    assert answer(long, short, long) == [box(1), words("b", 1, 0), END]


@pytest.mark.parametrize(
    "after",
    [
        pytest.param(run(box(0), words("a", 0, 0)), id="gone"),
        pytest.param(run(box(0), words("a", 0, 0), field("y", 1)), id="replaced"),
        pytest.param(run(box(0), words("a", 0, 0), words("b", 1), field("x", 2)), id="moved"),
        pytest.param(run(box(0, kind="form"), words("a", 0, 0), field("x", 1)), id="another box"),
        pytest.param(run(box(0), words("a", 0, 0), field("x", 1), end=INTERRUPTED), id="cut off"),
        pytest.param(run(box(0), words("a", 0, 0), field("x", 1), fragments=()), id="whole page"),
    ],
)
def test_other_runs_are_left_to_streamlit(after):
    assert answer(run(box(0), words("a", 0, 0), field("x", 1)), after) == after


def test_a_step_whose_state_is_in_doubt_is_sent_whole():
    usual = run(words("a", 0), words("b", 1))
    assert answer(usual, run(words("c", 0), end=INTERRUPTED), usual) == usual
    assert answer(usual, run(words("a", 0), words("b", 1), fragments=()), usual) == usual


@pytest.mark.parametrize("sign", [WAIT, part([0, 1], new_element={"progress": {}})])
def test_a_slow_run_is_shown_before_it_ends(sign):
    unfinished = run(words("b", 0), sign)[:-2]
    assert answer(run(words("a", 0)), unfinished) == [m for m in unfinished if m is not WAIT]


def test_progress_takes_its_placeholder_before_anything_else_is_sent():
    bar = part([0, 0], new_element={"progress": {}})
    unfinished = run(bar)[:-2]
    assert answer(run(part([0, 0], new_element={"empty": {}})), unfinished) == [bar, *unfinished]
