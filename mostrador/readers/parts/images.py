"""The size of a picture that a request holds in base64. An address is never fetched."""

import base64
import io
import warnings

from mostrador.readers.parts.fields import Fields, first, string, with_plain_keys
from mostrador.scenario import Image

FORMATS = ("PNG", "JPEG", "GIF", "WEBP")  # Those that the vendors accept.


def image_in(block: Fields) -> Image | None:
    """The picture of a block in any vendor's spelling, or None if the block does not hold its bytes."""
    held = first(block, "imageurl", "source", "inlinedata", "image")
    fields = {**block, **with_plain_keys(held)}
    encoded = string(held) or string(first(fields, "url", "data"))
    if encoded.startswith("data:"):
        encoded = encoded.partition(",")[2]
    if not encoded or ":" in encoded[:20]:
        return None
    import PIL.Image  # Importing is slow, and few files hold a picture.

    try:
        data = io.BytesIO(base64.urlsafe_b64decode(encoded + "=="))
        # Only the header is read, so Pillow's warning about a huge picture does not apply.
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(data, formats=FORMATS) as picture:
            return Image(width=picture.width, height=picture.height, low_detail=fields.get("detail") == "low")
    except (ValueError, OSError, PIL.Image.DecompressionBombError):
        return None
