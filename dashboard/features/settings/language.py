"""The course's language, and its optional sentence encoder."""

from importlib.util import find_spec

import streamlit as st

from studytrail.engine.text.encoder import SUGGESTED_ENCODER
from studytrail.engine.text.terms import LANGUAGES
from studytrail.engine.viewing.course import CourseView

from ...ui import markup


def language_settings(course: CourseView) -> None:
    settings = course.settings()
    language = st.selectbox(
        "The course's language", LANGUAGES, LANGUAGES.index(settings.language), str.capitalize, width=260
    )
    markup.quiet(
        "It decides which words are one (“loops”, “looping”) and which are too common to count. Searches "
        "in any language work."
    )
    is_installed = find_spec("sentence_transformers") is not None
    is_on = st.toggle(
        "Use a sentence encoder to find tasks",
        bool(settings.encoder),
        disabled=not (is_installed or settings.encoder),
    )
    note = (
        "It knows that searches in different words can mean the same. The model is downloaded once, from "
        "huggingface.co, and runs on this computer: no student's text leaves it."
    )
    if not is_installed:
        note += ' Install it with pip install ".[encoder]".'
    markup.quiet(note)
    encoder = ""
    if is_on:
        encoder = st.text_input("Its name, or its folder", settings.encoder or SUGGESTED_ENCODER, width=460)
    if st.button("Save"):
        course.correct.set_language(language)
        course.correct.set_encoder(encoder)
        st.rerun()
