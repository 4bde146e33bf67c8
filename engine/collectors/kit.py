"""The student kit: the extension, the recorder, the instructions and the notice, as one zip."""

import io
import zipfile
from pathlib import Path


def student_kit() -> bytes:
    here = Path(__file__).parent
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in (*here.glob("*.html"), here / "snapshot.py", *(here / "extension").iterdir()):
            archive.writestr(f"studytrail-kit/{path.relative_to(here).as_posix()}", path.read_bytes())
    return buffer.getvalue()
