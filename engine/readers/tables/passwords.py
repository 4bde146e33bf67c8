"""Tables with a column of passwords, which are refused before anything of them is shown."""

import re
from collections.abc import Iterable

from ...errors import UnusableFileError
from ..files.grids import Grid
from .layouts import plain
from .recognition import likely_header, top_rows

_WORD = (
    "pass ?(word|phrase|code)|passwd|pwd|pw|otp ?auth|totp|passwort|kennwort|contraseña|contrasenya|clave de acceso"
    "|mot de passe|senha|palavra[- ]passe|wachtwoord|lösenord|adgangskode|passord|salasana|hasło|heslo|jelszó"
    "|parol[aă]|şifre|lozinka|geslo|пароль|парола|κωδικόσ πρόσβασησ|סיסמה|كلمة (المرور|السر)|رمز عبور|पासवर्ड"
    "|kata sandi|mật khẩu|รหัสผ่าน"
)
_WITHIN_A_WORD = "password|passwort|kennwort|wachtwoord|密码|密碼|パスワード|비밀번호"
_AFTER = r"hash|hint|value|inicial|temporal|initial|provisoire|provisória|\d|\(.*\)"
# A few words may say which password it is. A question or a quiz about passwords has a longer heading.
_HEADING = re.compile(rf"([^\W\d]+[ .'’-]){{0,3}}({_WORD}|\w{{0,12}}({_WITHIN_A_WORD}))( ?({_AFTER}))?")


def refuse_passwords(grid: Grid) -> None:
    top = top_rows(grid)
    if top.empty:
        return
    header = likely_header(top)
    # A header may be shorter than its rows. A row of one cell above it is a title.
    for row, cells in top.loc[: header.name].iterrows():
        if row == header.name or (cells != "").sum() > 1:
            refuse_password_heading(grid.name, cells)


def refuse_password_heading(name: str, headings: Iterable[str]) -> None:
    spelled = [plain(heading) for heading in headings]
    # A row with an address in it is a visit, whose title may be anything.
    if any(map(_HEADING.fullmatch, spelled)) and not any("://" in heading for heading in spelled):
        raise UnusableFileError(
            f"{name} has a column of passwords, so none of it is read. "
            "If it is a class list, delete that column and upload it again."
        )
