"""The documents that the later steps work on: the addresses, or the visitor's own."""

import hashlib
from dataclasses import dataclass

import streamlit as st

from core.errors import InputError
from core.models.corpus import Corpus, addresses
from core.models.documents import MAX_DOCUMENTS, MAX_MEGABYTES, read_documents
from lessons.shared import controls
from lessons.shared.cache import Data, heavy_work, sample, upload
from lessons.shared.notation import as_text
from lessons.shared.text import complain, label
from lessons.shared.uploads import kept, take_files, upload_popover
from lessons.shared.visit import callback, widget_key

from .settings import DOCUMENTS, OWN_QUERY


@dataclass
class Inbox:
    corpus: Data[Corpus] | None = None
    refusal: InputError | None = None
    received: int = 0


def chosen_documents() -> Data[Corpus]:
    own = _inbox().corpus
    return own if DOCUMENTS.value and own else sample(addresses(), "addresses")


def choose_documents() -> Data[Corpus]:
    inbox, documents = _inbox(), chosen_documents()
    corpus = documents.value
    sizes = {"terms": len(corpus.terms), "documents": len(corpus.titles)}
    account = label("documents.own" if documents.private else "documents.addresses", **sizes)
    if corpus.left_out:
        account += " " + label("documents.left_out", count=corpus.left_out)
    with controls.row():
        with upload_popover(label("documents.bring"), f"documents-{inbox.received}"):
            _offer_upload(inbox)
        if documents.private:
            controls.button("addresses", lambda: DOCUMENTS.set(0))
        elif inbox.corpus:
            controls.button("mine", lambda: DOCUMENTS.set(inbox.received))
        st.caption(as_text(account))
    if inbox.refusal:
        complain(inbox.refusal)
    return documents


def _offer_upload(inbox: Inbox) -> None:
    pasted = label("documents.pasted")
    files_key, text_key = widget_key(f"files-{inbox.received}"), widget_key("pasted")

    def read() -> None:
        files = take_files(files_key) or [(pasted, st.session_state[text_key].encode())]
        inbox.received += 1
        try:
            with heavy_work():
                corpus = read_documents(files)
        except InputError as error:
            inbox.refusal = kept(error)
        else:
            identity = [(name, hashlib.sha256(data).digest()) for name, data in files]
            inbox.corpus, inbox.refusal = upload(corpus, "", repr(identity).encode()), None
            DOCUMENTS.set(inbox.received)
            OWN_QUERY.set(corpus.commonest_term())

    st.caption(label("documents.limits", megabytes=MAX_MEGABYTES, documents=MAX_DOCUMENTS))
    # A form waits for every file, where a bare upload box would report them one by one.
    with st.form(widget_key("documents-form"), border=False):
        st.file_uploader(
            label("documents.files"),
            accept_multiple_files=True,
            max_upload_size=MAX_MEGABYTES,
            key=files_key,
        )
        st.text_area(label("documents.paste"), key=text_key, height=80)
        st.form_submit_button(label("documents.read"), on_click=callback(read))


def _inbox() -> Inbox:
    inbox: Inbox = st.session_state.setdefault("documents_inbox", Inbox())
    return inbox
