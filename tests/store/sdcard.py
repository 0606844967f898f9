"""A memory card under SQLite: it knows what was written and not synced, and it can fill up.

It is a VFS in front of SQLite's own, so the store runs unchanged, with whatever syncing it really asks for.
"""

import _sqlite3
import ctypes
import sqlite3
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_int64, c_void_p
from pathlib import Path

from tests.needs import missing

SECTOR_BYTES = 4096

_Open = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_int, c_void_p)
_Delete = CFUNCTYPE(c_int, c_void_p, c_char_p, c_int)
_Write = CFUNCTYPE(c_int, c_void_p, c_void_p, c_int, c_int64)
_Truncate = CFUNCTYPE(c_int, c_void_p, c_int64)
_Sync = CFUNCTYPE(c_int, c_void_p, c_int)


class _Vfs(ctypes.Structure):
    _fields_ = (
        ("numbers", c_int * 3),
        ("pNext", c_void_p),
        ("zName", c_char_p),
        ("pAppData", c_void_p),
        ("xOpen", _Open),
        ("xDelete", _Delete),
        ("others", c_void_p * 14),
    )


class _Methods(ctypes.Structure):
    _fields_ = (
        ("iVersion", c_int),
        ("xClose", c_void_p),
        ("xRead", c_void_p),
        ("xWrite", _Write),
        ("xTruncate", _Truncate),
        ("xSync", _Sync),
        ("others", c_void_p * 13),
    )


# SQLite keeps pointers to these for as long as any connection is open.
_alive = []


def _library():
    library = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
    if not hasattr(library, "sqlite3_vfs_find"):
        missing("a Python that uses the system's SQLite", "sudo apt-get install python3")
    library.sqlite3_vfs_find.restype = POINTER(_Vfs)
    return library


class SdCard:
    """Watches the files that SQLite makes directly in `directory`, opened inside its `with`."""

    def __init__(self, directory):
        self.directory = Path(directory).resolve()
        self.fails_with = None
        """An SQLite error code that every write gets."""
        self.free_bytes = None
        """A function. If it is given, a file cannot grow by more than it returns."""
        self.before_sync = lambda: None
        self.writes = 0
        self.syncs = 0
        self._synced = {}
        self._unsynced = {}
        self._names = {}
        self._methods = {}

    def __enter__(self):
        self._sqlite = _library()
        self._real = self._sqlite.sqlite3_vfs_find(None).contents
        self._vfs = _Vfs.from_buffer_copy(self._real)
        self._vfs.zName = b"sd-card"
        self._vfs.xOpen, self._vfs.xDelete = _Open(self._open), _Delete(self._delete)
        _alive.append(self)
        for path in self.directory.glob("*.sqlite3*"):
            if not path.name.endswith("-shm"):
                self._synced[path.name], self._unsynced[path.name] = bytearray(path.read_bytes()), []
        self._sqlite.sqlite3_vfs_register(ctypes.byref(self._vfs), 1)
        return self

    def __exit__(self, *_):
        self._sqlite.sqlite3_vfs_unregister(ctypes.byref(self._vfs))
        self._sqlite.sqlite3_vfs_register(ctypes.byref(self._real), 1)
        self.before_sync = lambda: None
        self._synced.clear()

    def after_cut(self, directory, fate, chance):
        """Lays out in `directory` what the card would hold if the power went now.

        `fate` is that of the unsynced writes: "lost", "kept", or "garbled", where each is lost, kept, or
        turns one of the sectors that it touches into noise, with all that shares that sector.
        """
        directory.mkdir()
        for name, synced in self._synced.items():
            content = bytearray(synced)
            for offset, data in self._unsynced[name]:
                outcome = chance.choice(("lost", "kept", "kept", "noise")) if fate == "garbled" else fate
                if outcome != "lost":
                    _apply(content, offset, data)
                if outcome == "noise" and data:
                    sector = (offset + chance.randrange(len(data))) // SECTOR_BYTES
                    _apply(content, sector * SECTOR_BYTES, chance.randbytes(SECTOR_BYTES))
            (directory / name).write_bytes(content)
        return directory

    def _open(self, vfs, name, file, flags, out_flags):
        result = self._real.xOpen(vfs, name, file, flags, out_flags)
        path = name and Path(ctypes.string_at(name).decode())
        if result == sqlite3.SQLITE_OK and path and path.parent == self.directory:
            self._names[file] = path.name
            self._synced.setdefault(path.name, bytearray())
            self._unsynced.setdefault(path.name, [])
            methods = c_void_p.from_address(file)
            if methods.value not in self._methods:
                self._methods[methods.value] = self._watching(_Methods.from_address(methods.value))
            methods.value = ctypes.addressof(self._methods[methods.value])
        return result

    def _delete(self, vfs, name, sync_directory):
        path = Path(name.decode())
        if path.parent == self.directory:
            self._synced.pop(path.name, None)
            self._unsynced.pop(path.name, None)
        return self._real.xDelete(vfs, name, 0)

    def _watching(self, real):
        def write(file, data, length, offset):
            if self.fails_with:
                return self.fails_with
            if self.free_bytes:
                growth = offset + length - (self.directory / self._names[file]).stat().st_size
                if growth > max(0, self.free_bytes()):
                    return sqlite3.SQLITE_FULL
            self.writes += 1
            self._unsynced[self._names[file]].append((offset, ctypes.string_at(data, length)))
            return real.xWrite(file, data, length, offset)

        def truncate(file, length):
            self._unsynced[self._names[file]].append((length, None))
            return real.xTruncate(file, length)

        def sync(file, _flags):
            self.before_sync()
            self.syncs += 1
            name = self._names[file]
            for offset, data in self._unsynced[name]:
                _apply(self._synced.setdefault(name, bytearray()), offset, data)
            self._unsynced[name].clear()
            return sqlite3.SQLITE_OK

        methods = _Methods.from_buffer_copy(real)
        methods.xWrite, methods.xTruncate, methods.xSync = _Write(write), _Truncate(truncate), _Sync(sync)
        return methods


def _apply(content, offset, data):
    """With no data, the file is cut off at `offset`."""
    content.extend(bytes(max(0, offset - len(content))))
    if data is None:
        del content[offset:]
    else:
        content[offset : offset + len(data)] = data
