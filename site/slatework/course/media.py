"""`![…](…)`: an image, a video or a sound from the course folder, or a video on YouTube or Vimeo."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from markdown_it.token import Token

from .attributes import read_attributes
from .nodes import plain_text
from .reader import Reader
from .tree import HostedVideo, Link, Recording

ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
PLAYED = dict.fromkeys((".mp4", ".m4v", ".mov", ".webm", ".ogv"), "video") | dict.fromkeys(
    (".mp3", ".m4a", ".aac", ".wav", ".ogg", ".oga", ".opus", ".flac"), "audio"
)
UNPLAYED = (".avi", ".wmv", ".mkv", ".flv", ".mpg", ".mpeg", ".wma", ".aiff")
UNSHOWN = (".pdf", ".eps", ".tif", ".tiff", ".heic", ".emf", ".wmf", ".html", ".md")
YOUTUBE = re.compile(
    r"(?:https?:)?//(?:(?:www\.|m\.)?youtube(?:-nocookie)?\.com/(?:watch\?(?:[^#]*&)?v=|embed/|shorts/|live/)"
    r"|youtu\.be/)(?!videoseries)([\w-]{11})(?![\w-])",
    re.ASCII,
)
VIMEO = re.compile(
    r"(?:https?:)?//(?:www\.|player\.)?vimeo\.com/(?:video/)?(\d+)(?:(?:/|\?h=)(\w+))?", re.ASCII
)
START = re.compile(r"[?&#](?:t|start)=(?:(\d{1,2})h)?(?:(\d{1,4})m)?(\d{1,6})?")
LENGTH = re.compile(r"(\d*\.?\d+) ?(px|%|em|rem|cm|mm|in|pt)?[;/]?")


def course_link(reader: Reader, target: str, line: int) -> Link | None:
    if ELSEWHERE.match(target):
        return None
    # GitHub's `?raw=true` says nothing about which file is meant.
    reader.lesson.links.append(link := Link(unquote(re.sub(r"\?raw=\w+$", "", target)), line))
    return link


def hosted_video(address: str, title: str) -> HostedVideo | None:
    hours, minutes, seconds = (
        (int(n or 0) for n in at.groups()) if (at := START.search(address)) else (0, 0, 0)
    )
    start = 3600 * hours + 60 * minutes + seconds
    if match := YOUTUBE.match(address):
        page = f"https://youtu.be/{match[1]}" + f"?t={start}" * bool(start)
        player = f"/embed/{match[1]}?autoplay=1&rel=0&start={start}"
        return HostedVideo(title, "YouTube", page, "https://www.youtube-nocookie.com", player)
    if match := VIMEO.match(address):
        page = "/".join(["https://vimeo.com", *filter(None, match.groups())])
        player = f"/video/{match[1]}?autoplay=1&dnt=1{f'&h={match[2]}' if match[2] else ''}#t={start}s"
        return HostedVideo(title, "Vimeo", page, "https://player.vimeo.com", player)
    return None


def read_image_attributes(reader: Reader, token: Token, line: int) -> str:
    """Returns the size as CSS. A width wins over a height, so that the picture keeps its shape."""
    attributes = read_attributes(token.info, reader.at(line))
    attributes.allow(reader.at(line), keys=("width", "height", "alt"))
    if alt := attributes.values.get("alt"):
        token.children = [Token("text", "", 0, content=alt)]
    styled = re.findall(r"(?<![\w-])(width|height)\s*:\s*([^;]+)", str(token.attrs.get("style", "")))
    written = token.attrs | dict(styled) | attributes.values
    for side in ("width", "height"):
        if (value := str(written.get(side, "")).strip()) in ("", "auto"):
            continue
        if match := LENGTH.fullmatch(value):
            return f"{side}:{match[1]}{match[2] or 'px'}"
        reader.fault(line, f'{side}="{value}" is not a size', f'write it like {side}="300" or {side}="50%"')
    return ""


def read_recording(reader: Reader, token: Token, element: str, link: Link, size: str, line: int) -> Recording:
    def beside(target: object) -> Link | None:
        if target and ELSEWHERE.match(str(target)):
            reader.fault(line, "pages load nothing from other hosts", f"save {target} in the course folder")
        return course_link(reader, str(target), line) if target else None

    tracks = [(found, each) for each in token.meta.get("tracks", []) if (found := beside(each.get("src")))]
    flags: list[str] = [flag for flag in ("loop", "muted") if flag in token.attrs]
    title = plain_text(token.children or [])
    return Recording(element, link, title, size, flags, beside(token.attrs.get("poster")), tracks)


def read_media(reader: Reader, token: Token, line: int) -> None:
    address, element = str(token.attrs["src"]), token.meta.get("element", "img")
    size, report = read_image_attributes(reader, token, line), reader.at(line)
    suffix = PurePosixPath(re.split(r"[?#]", address)[0]).suffix.lower()
    if video := hosted_video(address, plain_text(token.children or [])):
        token.meta["node"] = video
        reader.lesson.video_hosts.add(video.host)
    elif element == "iframe":
        report("only a video on YouTube or Vimeo can be embedded", "link to this instead: [text](address)")
    elif not address:
        report(f"this `{element}` names no file", "write ![What it shows](file)")
    elif address.startswith("attachment:"):
        report("this image is still inside its notebook", "save it as a file in the course folder")
    elif suffix in UNPLAYED or suffix in UNSHOWN:
        formats = "MP4 or MP3" if suffix in UNPLAYED else "PNG, JPEG or SVG"
        report(f"browsers cannot show a {suffix} file in a page", f"save it as {formats}, or link to it")
    elif link := course_link(reader, address, line):
        played = PLAYED.get(suffix) if element == "img" else element
        token.meta["node"] = read_recording(reader, token, played, link, size, line) if played else link
    elif not address.startswith("data:image/"):
        report("pages load nothing from other hosts", "save the file in the course folder, or link to it")
    kept = {"src": address, "title": token.attrs.get("title"), "style": size}
    token.attrs = {name: value for name, value in kept.items() if value}


def unwrap_thumbnails(tokens: list[Token]) -> None:
    """GitHub shows no player, so people link the host's thumbnail to their video. Here that is the video."""
    for before, image, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if image.type == "image" and before.tag == after.tag == "a":
            address = str(before.attrs.get("href", ""))
            if ELSEWHERE.match(str(image.attrs["src"])) and hosted_video(address, ""):
                image.attrs["src"] = address
                before.type = after.type = "unshown"
