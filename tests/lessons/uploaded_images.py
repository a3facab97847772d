"""Running a lesson on an uploaded image, without a browser."""

import io

from PIL import Image
from streamlit.testing.v1 import AppTest


def run_with_image(slug, pixels, language="en", **values):
    """Return the page with every step visible, `pixels` uploaded and the settings at `values`."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    arguments = slug, file.getvalue(), language, values
    page = AppTest.from_function(render_lesson, args=arguments, default_timeout=120).run()
    assert [problem.value for problem in page.exception] == []
    return page


def render_lesson(slug, data, language, values):
    import streamlit as st

    from core.pictures.reading import open_picture
    from lessons.shared.cache import upload
    from lessons.shared.frame import show_lesson
    from lessons.shared.lesson import load
    from lessons.shared.packing import pack
    from lessons.shared.pictures import Inbox, PictureSetting
    from lessons.shared.settings import Choice
    from lessons.shared.visit import visit

    inbox = st.session_state.picture_inbox = Inbox(upload(open_picture(data), "a.png", data), 1, 1)
    context, lesson = visit(), load(slug)
    context.slug, context.language = slug, language
    context.steps.watched = {step.__name__ for step in lesson.steps}
    for setting in lesson.settings:
        if isinstance(setting, PictureSetting):
            context.values[slug, setting.name] = inbox.option
        elif isinstance(setting, Choice) and "picture" in setting.options:
            context.values[slug, setting.name] = "picture"
    context.values |= {(slug, name): value for name, value in values.items()}
    show_lesson(slug)
    for create_chunk in list(context.parcels.values()):
        pack(create_chunk())
