"""Where a new process starts on an archive. It can import no model until Django is set up."""

import django

Rows = dict[str, list[bytes]]  # by table; each is JSON that has been checked
Pictures = dict[str, bytes]  # by key


def unpack(archive: bytes) -> tuple[Rows, Pictures]:
    django.setup()
    from combat.desk.archive.checking import checked

    return checked(archive, limited=True)
