import pytest

from gb.chatter.voices import library
from gb.chatter.voices.library import Library
from gb.errors import GBError


def place(folder, weights="weights"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "voice.npz").write_text(weights)
    return folder


def test_only_shipped_and_added_voices_have_names(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "SHIPPED", tmp_path / "shipped")
    wilde, trek = place(tmp_path / "shipped/wilde"), place(tmp_path / "voices/added/trek")
    place(tmp_path / "voices/added/wilde")
    private = place(tmp_path / "voices/chats/private")
    (tmp_path / "voices/added/untrained").mkdir()
    voices = Library(tmp_path)
    assert voices.names() == ["trek", "wilde"]
    assert (voices.folder("TREK"), voices.folder("Wilde")) == (trek, wilde)
    for name in ("untrained", "private", "../chats/private", str(private), "", "*", "trek/"):
        assert voices.folder(name) is None


def test_two_voices_are_kept_until_their_files_change(tmp_path, monkeypatch):
    loads = []
    monkeypatch.setattr("gb.chatter.voices.model.voice.Voice", lambda folder: loads.append(folder.name))
    voices = Library(tmp_path)
    a, b, c = (place(tmp_path / name) for name in "abc")
    for folder in (a, b, a, c, a, b):
        voices.voice(folder)
    assert loads == ["a", "b", "c", "b"]
    voices.voice(place(b, "newer weights"))
    assert loads[4:] == ["b"]
    (b / "voice.npz").unlink()
    with pytest.raises(GBError, match="no voice"):
        voices.voice(b)
