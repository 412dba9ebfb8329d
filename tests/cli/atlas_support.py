import json
from pathlib import Path

import numpy as np
from PIL import Image

from support import DESERT, read, read_tex, save


def make_sprites(sizes, folder="in", first=0):
    """Solid noise, named so that none form an animation."""
    for number, (width, height) in enumerate(sizes, first):
        indices = np.random.default_rng(number).integers(0, 255, (height, width))
        save(f"{folder}/s{number}x.png", DESERT[indices], compress_level=0)


def random_sizes(count):
    return np.random.default_rng(7).integers(2, 30, (count, 2)).tolist()


def load_atlas(path="out/a.json"):
    """The pages' indices, and by name each frame with its `page` and its `box` as it is stored."""
    document = json.loads(read(path))
    single = {
        **document["meta"],
        "frames": [{**frame, "filename": name} for name, frame in document["frames"].items()],
    }
    pages, frames = [], {}
    for texture in document.get("textures", [single]):
        for frame in texture["frames"]:
            x, y, w, h = frame["frame"].values()
            frames[frame["filename"]] = {
                **frame,
                "page": len(pages),
                "box": (x, y, h, w) if frame["rotated"] else (x, y, w, h),
            }
        image = Path(path).with_name(texture["image"])
        pages.append(
            read_tex(image).indices if image.suffix == ".tex" else np.array(Image.open(image))
        )
        assert pages[-1].shape[:2] == (texture["size"]["h"], texture["size"]["w"])
    return pages, frames


def pixels_of(pages, frame):
    x, y, w, h = frame["box"]
    return np.rot90(pages[frame["page"]][y : y + h, x : x + w], int(frame["rotated"]))
