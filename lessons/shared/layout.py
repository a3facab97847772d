"""What a fragment has put on the page, and the fewest messages that turn that into its next run."""

from collections.abc import Iterator
from typing import NamedTuple

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

Place = tuple[int, ...]  # an index in each container, from the outermost


class Part(NamedTuple):
    """An element or a container. Its data is not kept, since it may come from an upload."""

    kind: str
    is_container: bool
    identity: str  # of a control or a figure
    digest: str


Layout = dict[Place, Part]
Run = dict[Place, ForwardMsg]  # the last message for each place


def is_part(message: ForwardMsg) -> bool:
    return message.delta.WhichOneof("type") in ("new_element", "add_block")


def place_of(message: ForwardMsg) -> Place:
    return tuple(message.metadata.delta_path)


def part_of(message: ForwardMsg) -> Part:
    element = message.delta.new_element
    if kind := element.WhichOneof("type"):
        return Part(kind, False, getattr(getattr(element, kind), "id", ""), message.hash)
    return Part(message.delta.add_block.WhichOneof("type") or "", True, "", message.hash)


def layout_of(run: Run) -> Layout:
    return {place: part_of(message) for place, message in run.items()}


def can_patch(old: Layout, new: Layout) -> bool:
    return all(_can_become(part, new.get(place)) for place, part in old.items())


def patch(old: Layout, new: Layout, run: Run) -> Iterator[ForwardMsg]:
    """The run's changed parts, then a blank over each part that it no longer draws."""
    changed = [
        message
        for place, message in run.items()
        if old.get(place) != new[place] or message.delta.new_element.has_one_shot_effect
    ]
    # The browser starts rendering at the first message, so that should be a figure's new data.
    yield from sorted(changed, key=lambda message: not _updates_a_figure(old, message))
    for place in old.keys() - new.keys():
        parent = run.get(place[:-1])
        if parent and parent.delta.HasField("add_block"):
            yield _blank(place, parent)


def _can_become(before: Part, after: Part | None) -> bool:
    # The browser keeps a displaced control, and its value, until an announced run ends.
    if before.identity:
        return after is not None and after.identity == before.identity
    # It empties a container whose kind changes.
    if after and after.is_container and before.is_container:
        return after.kind == before.kind
    return True


def _updates_a_figure(old: Layout, message: ForwardMsg) -> bool:
    before, figure = old.get(place_of(message)), message.delta.new_element.bidi_component.id
    return bool(figure and before and before.identity == figure)


def _blank(place: Place, parent: ForwardMsg) -> ForwardMsg:
    blank = ForwardMsg()
    blank.metadata.active_script_hash = parent.metadata.active_script_hash
    blank.metadata.delta_path.extend(place)
    blank.delta.fragment_id = parent.delta.fragment_id
    blank.delta.new_element.empty.SetInParent()
    return blank
