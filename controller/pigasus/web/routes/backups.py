"""Backups: list, download, restore and delete. All of it is the parent's."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from pigasus.notify import Notifier
from pigasus.service.restoring import restore_from
from pigasus.service.runner import PATIENCE_S
from pigasus.service.service import Service
from pigasus.store import archive
from pigasus.store.backup_folder import Reason
from pigasus.web.access.links import LINK_LIFE_S
from pigasus.web.deps import Backend, Gate
from pigasus.web.downloads import Download
from pigasus.web.fields import Body
from pigasus.web.router import api_router

router = api_router("/api/backups")


_FILE: dict[int | str, dict[str, Any]] = {200: {"content": {"application/octet-stream": {}}}}


class KeptBackup(BaseModel):
    """A backup on the table's own card."""

    number: int
    reason: Reason
    made_at: float = Field(description="Seconds since 1970.")
    counts: archive.Counts
    size_bytes: int


class BackupList(BaseModel):
    """What the page of backups shows."""

    automatic: bool = Field(description="False on a table that keeps nothing when it stops.")
    offered: int | None = Field(description="After a loss, the number of the last good backup.")
    most_bytes: int = Field(description="The largest file that can be restored.")
    backups: list[KeptBackup] = Field(description="Newest first.")


class DownloadBody(Body):
    """A kept backup by its number, or with none a backup of this moment."""

    number: int | None = None


class DownloadLink(BaseModel):
    """A plain link, as old iPads need it. It works for a minute, and needs no other token."""

    url: str


@router.get("")
def backups(backend: Backend) -> BackupList:
    losses = backend.store.backups.losses
    offered = losses.last_good() if losses.problem else None
    return BackupList(
        automatic=backend.store.directory is not None,
        offered=offered.number if offered else None,
        most_bytes=archive.MOST_BYTES,
        backups=[
            KeptBackup(
                number=backup.number,
                reason=backup.reason,
                made_at=backup.manifest.made_at,
                counts=backup.manifest.counts,
                size_bytes=backup.size_bytes,
            )
            for backup in backend.store.backups.all()
        ],
    )


@router.post("/downloads", status_code=201)
def prepare_download(backend: Backend, gate: Gate, body: DownloadBody) -> DownloadLink:
    """Makes the file first, so that the page can show the wait, and a failure."""
    path = f"{router.prefix}/downloads/{backend.downloads.offer(_opened(backend, body.number), LINK_LIFE_S)}"
    return DownloadLink(url=f"{path}?link={gate.links.key_for(path)}")


@router.get("/downloads/{token}", response_class=StreamingResponse, responses=_FILE)
def download_prepared(backend: Backend, token: str) -> StreamingResponse:
    return _send(backend, backend.downloads.fetch(token))


@router.get("/now", response_class=StreamingResponse, responses=_FILE)
def download_fresh(backend: Backend) -> StreamingResponse:
    """A backup of this moment."""
    return _send(backend, _opened(backend, None))


@router.get("/{number}", response_class=StreamingResponse, responses=_FILE)
def download_kept(backend: Backend, number: int) -> StreamingResponse:
    return _send(backend, _opened(backend, number))


@router.post("/restore", status_code=204, max_body_size=archive.MOST_BYTES)
async def restore_upload(backend: Backend, request: Request) -> None:
    """The body is the backup's file."""
    declared = request.headers.get("content-length", "")
    with backend.store.backups.scratch(int(declared) if declared.isdecimal() else 0) as scratch:
        with (scratch / "upload").open("wb") as file:
            async for chunk in request.stream():
                await run_in_threadpool(file.write, chunk)
        await run_in_threadpool(_restore, backend, scratch / "upload")


@router.post("/{number}/restore", status_code=204)
def restore(backend: Backend, number: int) -> None:
    _restore(backend, backend.store.backups.find(number).path)


@router.post("/decline", status_code=204)
def decline(backend: Backend) -> None:
    """After a loss, goes on without the backup that was offered."""
    backend.store.backups.losses.decline()


@router.delete("/{number}", status_code=204)
def delete(backend: Backend, number: int) -> None:
    backend.store.backups.delete(number)


def _restore(backend: Backend, file: Path) -> None:
    def put_back(service: Service, unpacked: Path) -> None:
        # One call on the service's thread, so that no move of the old game lands in the restored journal.
        with Notifier().leeway(PATIENCE_S):
            service.store.backups.put_back(unpacked)
            service.reload()

    restore_from(
        file, backend.store, lambda unpacked: backend.call(lambda service: put_back(service, unpacked))
    )


def _opened(backend: Backend, number: int | None) -> Download:
    backups = backend.store.backups
    if number is None:
        return Download(backups.snapshot(), archive.file_name(backups.now_s()))
    backup = backups.find(number)
    return Download(backup.path.open("rb"), archive.file_name(backup.manifest.made_at))


def _send(backend: Backend, download: Download) -> StreamingResponse:
    def chunks() -> Iterator[bytes]:
        yield from download.chunks()
        # A download that is given up does not get this far.
        backend.change(lambda service: service.store.backups.note_download())

    headers = {
        "Content-Disposition": f'attachment; filename="{download.name}"',
        "Content-Length": str(download.size_bytes),
        "Cache-Control": "no-store",
    }
    return StreamingResponse(chunks(), media_type="application/octet-stream", headers=headers)
