"""Who a link is for, and so which address it gets: this room, afterwards, or a hosted app."""

from functools import partial

import streamlit as st

from components.kit import text, widgets
from components.state.session import SessionState, get_session
from mostrador.base.config import config
from mostrador.sharing import room

_AUDIENCES = ("room", "afterwards", "hosted")


def _own_address() -> str:
    return room.base_address(st.context.url or "http://localhost:8501")


def _room_address() -> str:
    """This machine's address on its network, if the server listens there."""
    own, listening = _own_address(), st.get_option("server.address") or "0.0.0.0"
    return (room.is_local(own) and listening in ("0.0.0.0", "::") and room.network_address(own)) or own


def _operators_address() -> str:
    own = _own_address()
    return config().public_url.rstrip("/") or ("" if room.is_on_a_local_network(own) else own)


def typed_address(session: SessionState, name: str) -> str:
    return session.work.addresses.get(name, "")


def hosted_address() -> str:
    """Empty if none is known."""
    return _operators_address() or room.base_address(typed_address(get_session(), "hosted"))


def chosen() -> str:
    return get_session().screen.audience or ("hosted" if hosted_address() else "room")


def app_address() -> str:
    """Where a link to the app leads. It may be an address that only this computer can open."""
    return (chosen() != "room" and hosted_address()) or _room_address()


def is_this_server(base: str) -> bool:
    """A short link opens only on the server that made it."""
    return base in (_room_address(), _operators_address())


def address_field(session: SessionState, name: str, label: str, placeholder: str, *, key: str) -> None:
    def use(typed: str) -> None:
        address = room.checked_address(typed) if typed.strip() else ""
        session.commit(session.snapshot, addresses=session.work.addresses | {name: address})

    widgets.text_line(label, key, typed_address(session, name), use, placeholder=placeholder)


def picker(session: SessionState) -> None:
    """The three choices, and what the chosen one's links can and cannot do."""
    tr, choose = session.tr, partial(setattr, session.screen, "audience")
    labels = {name: tr(f"audience.{name}") for name in _AUDIENCES}
    widgets.choice(tr("audience.label"), "audience", chosen(), labels, choose, look="segments", width="stretch")
    if chosen() == "afterwards":
        return
    if chosen() == "hosted" and not _operators_address():
        address_field(session, "hosted", tr("audience.hosted_at"), "https://…", key="hosted-address")
    if not room.is_local(base := app_address()):
        text.note(tr("audience.on_network" if room.is_on_a_local_network(base) else "audience.anyone", address=base))
    else:
        text.warning(tr("share.local"))
        text.how_to(tr("share.needs_lan" if chosen() == "room" else "audience.needs_host"))
