"""Building the site: a folder that any file host can serve, under any path."""

import gzip
import hashlib
import json
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from sevens_out.offline import VERSION
from sevens_out.offline.downloads import (
    BuildError,
    Download,
    download_pyodide,
    download_wheels,
    program,
    run,
)
from sevens_out.offline.licences import licences, sources
from sevens_out.offline.parts import purposes
from sevens_out.printing.pdf import FONTS
from sevens_out.text import catalogues

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent
_PYODIDE_PARTS = {"glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
_AT_THE_TOP = ("sw.js", "manifest.webmanifest")  # their place decides which addresses are theirs
_IN_THE_PAGE = "lost.js"
_OURS = {*_AT_THE_TOP, "index.html", "404.html", "licences.txt", "app", "parts", "sources"}
LARGEST_FILE = 25 * 2**20  # Cloudflare Pages takes none larger


def build(folder: Path, cache: Path, say: Callable[[str], None]) -> None:
    _check_it_may_be_replaced(folder)
    say("Fetching the pinned packages...")
    pyodide, node = download_pyodide(cache), program("node")
    wheels = download_wheels(cache)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        say("Compiling them for the browser...")
        _unpack(pyodide, wheels, work)
        run(
            node,
            _HERE / "packing.mjs",
            work,
            failure="Pyodide could not run. It needs Node.js 18 or later.",
        )
        files, parts = _site(work)
    files["licences.txt"] = licences(pyodide, wheels).encode()
    write(folder, _versioned(files, parts) | sources(wheels))


def _check_it_may_be_replaced(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Give a folder for the site.")
    clashing = [name for name in sorted(_OURS) if (folder / name).exists()]
    worker = folder / "sw.js"
    if clashing and not (worker.is_file() and b"sevens-out" in worker.read_bytes()):
        raise BuildError(
            f"{folder} has a {clashing[0]} that is not this site's. Choose an empty folder."
        )


def _unpack(pyodide: Download, wheels: list[Download], work: Path) -> None:
    (work / "package").mkdir()
    with tarfile.open(pyodide.path) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                (work / "package" / Path(member.name).name).write_bytes(file.read())
    for wheel in wheels:
        shutil.unpack_archive(wheel.path, work / wheel.part, "zip")
    shutil.copytree(
        _PACKAGE, work / "app" / "sevens_out", ignore=shutil.ignore_patterns("__pycache__")
    )
    _part_the_languages(work)


def _part_the_languages(work: Path) -> None:
    """Each catalogue and font is fetched only by those who need it."""
    for file in (work / "app" / "sevens_out" / "text" / "languages").glob("*.po"):
        (work / f"words_{file.stem}.part").write_bytes(catalogues.compiled(file.stem))
        file.write_text(f"X-Name: {catalogues.offered()[file.stem]}\\n", "utf-8")
    for font in FONTS.glob("*tf"):
        with zipfile.ZipFile(work / f"font_{font.stem}.part", "w") as archive:
            archive.writestr(
                zipfile.ZipInfo(f"sevens_out/printing/fonts/{font.name}"), font.read_bytes()
            )


def _site(work: Path) -> tuple[dict[str, bytes], dict[str, list[str]]]:
    """The files, and the purposes of those that are parts.

    Parts are compressed here, since a plain host may not, and named for their content.
    """
    app, files, parts = f"app/{VERSION}", {"index.html": _first_page(work)}, {}
    paths = {path.stem: path for path in sorted([*work.glob("*.zip"), *work.glob("*.part")])}
    paths |= {part: work / "package" / name for part, name in _PYODIDE_PARTS.items()}
    for part, path in paths.items():
        level = 6 if purposes(part) else 9
        content = gzip.compress(path.read_bytes(), level, mtime=0)
        url = f"parts/{part}-{_sha256(content)[:12]}.bin"
        files[url] = content
        parts[part] = {
            "url": url,
            "size": len(content),
            "sha256": _sha256(content),
            "purposes": purposes(part),
        }
    for path in sorted([*(_PACKAGE / "pages" / "static").iterdir(), *(_HERE / "static").iterdir()]):
        files[path.name if path.name in _AT_THE_TOP else f"{app}/{path.name}"] = path.read_bytes()
    del files[f"{app}/{_IN_THE_PAGE}"]
    # Renamed, since not every host knows that .mjs is a script.
    files[f"{app}/pyodide.js"] = (work / "package" / "pyodide.mjs").read_bytes()
    lock = {
        "info": json.loads((work / "package" / "pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }
    constants = (
        f"export const {name} = {json.dumps(value)};\n"
        for name, value in (("PARTS", parts), ("LOCK", lock))
    )
    files[f"{app}/built.js"] = "".join(constants).encode()
    return files, {str(about["url"]): purposes(part) for part, about in parts.items()}


def _first_page(work: Path) -> bytes:
    """Its script stands before the page's policy, which forbids any that is not a file."""
    script = (_HERE / "static" / _IN_THE_PAGE).read_bytes()
    page = (work / "index.html").read_bytes()
    return page.replace(b"<title>", b"<script>%b</script>\n  <title>" % script, 1)


def _versioned(files: dict[str, bytes], parts: dict[str, list[str]]) -> dict[str, bytes]:
    """The service worker lists every file, so that a new version arrives whole or not at all."""
    version = _sha256("".join(name + _sha256(files[name]) for name in sorted(files)).encode())[:12]
    old, new = f"app/{VERSION}/", f"app/{version}/"
    for name in ("index.html", "manifest.webmanifest"):
        files[name] = files[name].replace(old.encode(), new.encode())
    files = {name.replace(old, new): content for name, content in files.items()}
    # A host may add to what it takes for HTML, so the first page is kept from a copy.
    page, copy, worker = files.pop("index.html"), f"{new}first-page.bin", files.pop("sw.js")
    files[copy] = page
    listing = {
        "version": version,
        "files": {name: _sha256(content) for name, content in files.items()},
        "firstPage": copy,
        "purposes": parts,
    }
    worker = f"const BUILD = {json.dumps(listing)};\n".encode() + worker
    return files | {"sw.js": worker, "index.html": page, "404.html": page}


def write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        if len(content) > LARGEST_FILE:
            raise BuildError(f"{name} is over {LARGEST_FILE >> 20} MiB, which some hosts refuse.")
    for old in ("app", "parts", "sources"):
        shutil.rmtree(folder / old, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
