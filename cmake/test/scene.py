"""Makes the files that engine/scene.cpp plays, in the working folder, or prints the tones that a render holds.

    scene.py
    scene.py RENDER.wav
"""
import io
import itertools
import math
import struct
import sys
import wave
from array import array
from pathlib import Path


def tone(hz):
    """Returns a WAV of 0.3 s."""
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, 22050, 0, "NONE", ""))
        out.writeframes(array("h", (int(16000 * math.sin(2 * math.pi * hz * n / 22050)) for n in range(6615))))
    return file.getvalue()


def archive(slots):
    """Returns an HQR or VOX file. Each slot is a list of parts."""
    entries = [b"".join(struct.pack("<IIh", len(part), len(part), 0) + part for part in slot) for slot in slots]
    offsets = itertools.accumulate(map(len, entries), initial=4 * len(slots) + 4)
    return struct.pack(f"<{len(slots) + 1}I", *offsets) + b"".join(entries)


def make_files():
    """The game's own sounds are at 2000 Hz or more, and the packs' below 1000."""
    line = [b"\1" + tone(2200)[1:], b"\0" + tone(2400)[1:]]
    files = {
        "effect.wav": tone(2000), "part1.wav": line[0], "part2.wav": line[1],
        "data/LBA2.HQR": b"marker",
        "data/SAMPLES.HQR": archive([[tone(2000)]] * 14),
        "data/VOX/EN_000.VOX": archive([line]),
        "data/music/TADPCM1.WAV": tone(2600),
        "data/soundpacks/hd/samples/0013 rain.wav": tone(300),
        "data/soundpacks/hd/music/TADPCM1.wav": tone(900),
        "data/soundpacks/dub/vox/EN_000/0.wav": tone(600),
        "user/goail.cfg": "Record: on\r\n".encode("utf-16"),
    }
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def print_tones(name):
    """Prints, in order, the frequency of each tone that lasts 0.1 s or more, to the nearest 100 Hz."""
    with wave.open(name) as file:
        left = array("h", file.readframes(file.getnframes()))[::2]
    blocks = (left[start:start + 882] for start in range(0, len(left), 882))  # 20 ms
    rises = (sum(a < -4000 <= b for a, b in zip(block, block[1:])) for block in blocks)
    runs = itertools.groupby(round(count / 2) * 100 for count in rises)
    print(*(hz for hz, run in runs if hz and len(list(run)) >= 5))


print_tones(sys.argv[1]) if sys.argv[1:] else make_files()
