"""Remembering a choice for later games."""

from sevens_out.model.settings import Setting
from sevens_out.storage.store import Store
from sevens_out.storage.writing import writing


def remember(store: Store, setting: Setting, value: str) -> None:
    with writing(store) as file:
        file.remember(setting, value)
