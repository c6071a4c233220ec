"""What the site owes to the makers of all that it ships."""

import json
import re
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from sevens_out.offline.downloads import Download
from sevens_out.printing.pdf import FONTS

_NOTICES = Path(__file__).with_name("notices")  # for what brings none; each starts with its title


def licences(pyodide: Download, wheels: list[Download]) -> str:
    sections = {
        "Sevens Out": distribution("sevens-out").read_text("licenses/LICENSE") or "",
        "Noto Sans Arabic and Noto Sans CJK SC, in part": (FONTS / "OFL.txt").read_text("utf-8"),
    }
    for notice in sorted(_NOTICES.iterdir()):
        title, _, text = notice.read_text("utf-8").partition("\n")
        sections[title.format(pyodide=pyodide.version)] = text.strip()
    sections |= {f"{wheel.name} {wheel.version}": _licence_of(wheel) for wheel in wheels}
    rule = "=" * 79
    return "".join(f"{rule}\n{title}\n{rule}\n\n{text}\n\n" for title, text in sections.items())


def sources(wheels: list[Download]) -> dict[str, bytes]:
    """chardet's licence is disputed, and may be the LGPL. Its wheel is its source."""
    return {
        f"sources/{wheel.name}-{wheel.version}.zip": wheel.path.read_bytes()
        for wheel in wheels
        if wheel.name == "chardet"
    }


def _licence_of(wheel: Download) -> str:
    texts = [f"Its source is in this site, at {name}." for name in sources([wheel])]
    with zipfile.ZipFile(wheel.path) as archive:
        for name in archive.namelist():
            if re.search(r"-info/licen[sc]e", name, re.I):
                texts.append(archive.read(name).decode(errors="replace"))
            elif "-info/sboms/" in name:
                texts += ["Compiled into it:", *_components(archive.read(name))]
    return "\n".join(texts)


def _components(bill: bytes) -> list[str]:
    """From a bill of materials in CycloneDX's JSON."""
    return [
        "  {name} {version}: {licence}. {author}".format(
            name=component["name"],
            version=component["version"],
            licence=", ".join(each.get("expression", "") for each in component.get("licenses", [])),
            author=component.get("author", ""),
        ).rstrip()
        for component in json.loads(bill)["components"]
    ]
