"""The lesson plan."""

import streamlit as st

from core.pictures.gallery import SAMPLES
from core.pictures.layers import layer_numbers
from lessons.shared import controls
from lessons.shared.downloads import offer_files
from lessons.shared.figures import deferred, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.notation import as_text
from lessons.shared.picture_layers import at_working_size, layers_figure
from lessons.shared.pictures import choose_picture, chosen_picture, sample_picture
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, label, say, show

from . import exercises, figures, files, goals
from . import settings as s
from .subject import (
    FULL_RANK,
    chosen,
    magnifier,
    rank_of,
    size_text,
    subject_of,
    what_was_done,
)


def drag() -> None:
    with controls.row():
        photo = choose_picture(s.PICTURE).value
        _colour_modes()
        with controls.only_if(photo.is_shrunk, s.FULL.name):
            controls.switch(s.FULL)
    picture, mode, full = chosen()
    bar = st.empty()
    subject = subject_of(picture, mode, full, lambda done: bar.progress(done, label("decomposing")))
    bar.empty()
    with st.container(key="picture-stage"):
        layers_figure(
            subject,
            "main",
            title=size_text(subject),
            height=250,
            opening=not full,
            extras=magnifier(subject),
            rank=s.RANK,
            view=s.VIEW,
            wipe=s.WIPE,
            x=s.SPOT_X,
            y=s.SPOT_Y,
        )
        three_curves(subject.layers.curves, rank=s.RANK, height=160)
    st.caption(as_text(what_was_done(subject)))
    say("opening")


def layers() -> None:
    m, n = subject_of(*chosen()).layers.shape
    say("matrix", m=m, n=n)
    show("sum")
    deferred(lambda: figures.first_layers(*chosen()), 150)
    say("one_layer", m=m, n=n, layer=layer_numbers(m, n), pixels=m * n)
    show("measures")
    say("curves")
    fold("several_channels")


def spectra() -> None:
    deferred(lambda: figures.spectra(("tartan", "rocket", "brick", "grass")), 170, 230)
    say("spectra")


def choose() -> None:
    choice, by_energy = chosen(), s.GOAL.value == "energy"
    energy, kilobytes = s.ENERGY.value, s.KILOBYTES.value

    def find_rank() -> goals.GoalResult:
        if by_energy:
            return goals.find_rank_for_energy(*choice, energy)
        return goals.find_rank_for_size(*choice, kilobytes)

    say("choose")
    with controls.row():
        controls.buttons(s.GOAL)
        with controls.only_if(by_energy, s.ENERGY.name):
            controls.stepper(s.ENERGY, width=190)
        with controls.only_if(not by_energy, s.KILOBYTES.name):
            controls.stepper(s.KILOBYTES, step=10, width=190)
        controls.button("use_rank", lambda: s.RANK.set(find_rank().rank))
    deferred(lambda: figures.at_rank(*choice, *find_rank()), 270)
    say("energy_misleads")


def colour() -> None:
    picture = chosen_picture(s.PICTURE)
    is_grey = picture.value.pixels.ndim == 2
    if is_grey:
        picture = sample_picture(s.PICTURE.default)
    say("colour")
    with controls.row():
        _rank()
    deferred(
        lambda: figures.channels(picture, rank_of(subject_of(picture, "rgb")), is_grey), 170, 170
    )
    say("colour_result")


def real_bytes() -> None:
    subject = subject_of(*chosen())
    rank = subject.layers.find_break_even_rank()
    say({None: "numbers_always_fewer", 0: "numbers_never_fewer"}.get(rank, "numbers"), rank=rank)
    _rank_and_mode()
    deferred(lambda: figures.real_bytes(*chosen(), rank_of(subject)), 250)
    say("bytes")
    fold("inside_the_file")


def rivals() -> None:
    picture, mode, _ = chosen()
    rank, spot = rank_of(subject_of(picture, mode)), (s.SPOT_Y.value, s.SPOT_X.value)
    say("rivals")
    _rank_and_mode()
    deferred(lambda: figures.rivals(picture, mode, rank, spot), 200, 210)
    say("why_jpeg")


def race() -> None:
    picture, mode, _ = chosen()
    exact = subject_of(picture, mode)
    draw = picture, mode, rank_of(exact), s.OVERSAMPLE.value, s.POWER_STEPS.value, s.SEED.value
    say("race")
    with controls.row():
        for setting in (s.RANK, s.OVERSAMPLE, s.POWER_STEPS):
            controls.stepper(setting)
        controls.new_draw(s.SEED)
    deferred(lambda: figures.race(*draw), 200, 170)
    say("race_result", full_rank=FULL_RANK)


def take_away() -> None:
    subject = subject_of(*chosen())
    _rank_and_mode()
    show("downloads", rank=rank_of(subject), size=size_text(subject))
    offer_files(files.create_downloads(subject, rank_of(subject)))
    fold("decode")


def reopen() -> None:
    files.reopen()


def guess() -> None:
    def next_picture() -> None:
        s.MYSTERY.set((s.MYSTERY.peek() + 1) % len(s.MYSTERIES))
        s.GUESS_RANK.set(1)

    say("guess")
    layers_figure(
        at_working_size(sample_picture(s.MYSTERIES[s.MYSTERY.value]), "rgb"),
        "guess",
        title=label("mystery", number=s.MYSTERY.value + 1, count=len(s.MYSTERIES)),
        height=360,
        stops=s.GUESS_STOPS,
        readouts=(),
        play=False,
        rank=s.GUESS_RANK,
    )
    controls.button("next_picture", next_picture)


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    subject = at_working_size(sample_picture(s.PICTURE.default), "rgb")
    k, known = rank_of(subject), subject.layers
    say("in_numpy")
    snippet(
        k=k, error=known.curves.error[k], energy=known.curves.energy[k], numbers=known.numbers[k]
    )
    say("clip")


def _prepare_samples() -> None:
    for name in SAMPLES:
        at_working_size(sample_picture(name), s.MODE.default)
    first = sample_picture(s.PICTURE.default)
    for mode in s.MODE.options:
        at_working_size(first, mode)
    goals.search_rank_for_size(first, s.MODE.default, False, s.KILOBYTES.default)


def _colour_modes() -> None:
    with controls.only_if(chosen_picture(s.PICTURE).value.pixels.ndim == 3, s.MODE.name):
        controls.buttons(s.MODE)


def _rank_and_mode() -> None:
    with controls.row():
        _rank()
        _colour_modes()


def _rank() -> None:
    controls.stepper(s.RANK)
    controls.presets("ranks", {str(rank): {s.RANK: rank} for rank in (5, 20, 40, 100)})


LESSON = Lesson(
    [
        drag,
        layers,
        exercises.easiest_picture,
        spectra,
        choose,
        colour,
        real_bytes,
        rivals,
        race,
        guess,
        take_away,
        reopen,
        remember,
        exercises.keep_99,
        exercises.count_bytes,
        exercises.break_even,
        in_numpy,
    ],
    s.SETTINGS,
    prepare=_prepare_samples,
)
