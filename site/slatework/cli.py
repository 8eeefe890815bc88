"""The command line. Each command imports what it needs, since the builder takes a while to load."""

import io
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

import click

from .course.faults import Refusal
from .engine.assets import say
from .engine.locate import find_version
from .render.site import Options
from .unchanged import LastBuild
from .write import previous_files, sole_writer, write_site, zip_path

folder_argument = click.argument("folder", type=click.Path(path_type=Path), default="lessons")
drafts_option = click.option("--drafts", is_flag=True, help="Include lessons marked `draft: true`.")


class Commands(click.Group):
    def __call__(self, *arguments: Any, **settings: Any) -> Any:
        # On Windows a pipe gets the system's code page, which lacks the letters of many names.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().__call__(*arguments, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            say(str(refusal))
        except OSError as error:
            say(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        sys.exit(1)


def show_version(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        click.echo(f"slatework {find_version()}")
        context.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version", is_flag=True, expose_value=False, callback=show_version, help="Show the version and exit."
)
def main() -> None:
    """Turn a folder of Markdown lessons into slides with activities and live NumPy.

    FOLDER is ./lessons unless you name another.
    """


@main.command()
@folder_argument
@click.option("--out", type=click.Path(path_type=Path), help="Where to.  [default: _site, or _portable]")
@drafts_option
@click.option("--notes", is_flag=True, help="Publish the presenter's notes too.")
@click.option("--answers", is_flag=True, help="Offer answer keys in handouts, and solutions in notebooks.")
@click.option("--portable", is_flag=True, help="Make a folder and a zip that work with no server.")
@click.option("--with-zip", is_flag=True, help="Offer that zip on the site's home page.")
def build(folder: Path, out: Path | None, **flags: bool) -> None:
    """Build the course into a static site."""
    options = Options(**flags)
    if options.portable and options.with_zip:
        raise click.UsageError("--with-zip is for a hosted site. --portable makes a zip already.")
    out = out or Path("_portable" if options.portable else "_site")
    previous_files(out)
    archive = zip_path(out) if options.portable else None
    last = LastBuild(folder, out, options)
    if (message := last.message()) is None:
        from .builder import Builder

        with Builder(folder, options) as builder:
            site = builder.build()
        archives = [archive] if archive else []
        message = f"Built {site.summary} into {' and '.join(map(str, [out, *archives]))}"
        if site.data_files:
            message += f"\nPublished with it, because lesson code opens them: {', '.join(site.data_files)}"
        with sole_writer(out):
            write_site(site, out, archive)
            last.remember(site, [*site.linked_files, *archives], message)
    click.echo(message)


@main.command()
@folder_argument
@drafts_option
def check(folder: Path, drafts: bool) -> None:
    """Verify everything that a build does, and write no site."""
    from .builder import Builder

    with Builder(folder, Options(drafts=drafts)) as builder:
        click.echo(f"No faults in {builder.build().summary}")


@main.command()
@folder_argument
@click.option("--port", type=click.IntRange(1, 65535), help="Another port than the course's usual one.")
@click.option("--open/--no-open", "open_browser", default=True, help="Open the course in a browser.")
def serve(folder: Path, port: int | None, open_browser: bool) -> None:
    """Preview the course on this computer, rebuilding it on every save."""
    from .preview import preview

    preview(folder, port, open_browser)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@click.option("--from", "source", metavar="URL", help="Where the Pages workflow installs Slatework from.")
def new(folder: Path, source: str | None) -> None:
    """Start a course in FOLDER, with an example lesson and a GitHub Pages workflow."""
    from .starter import start_course

    for name in start_course(folder, source):
        click.echo(f"Made {folder / name}")
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    click.echo(f"Preview it with: {join(['slatework', 'serve', (folder / 'lessons').as_posix()])}")


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--course", type=click.Path(path_type=Path), default="lessons", show_default=True, help="The course."
)
@click.option(
    "--out", type=click.Path(path_type=Path), default="_report", show_default=True, help="Where to."
)
def report(files: tuple[Path, ...], course: Path, out: Path) -> None:
    """Sum up the progress FILES that students exported, or folders of them."""
    from .builder import Builder
    from .report.output import make_report

    if any(name.startswith("assets/") for name in previous_files(out)):
        raise Refusal(
            f"{out} holds a site, and a report there would publish students' names. Give another --out."
        )
    with Builder(course, Options()) as builder:
        pages, remarks = make_report(list(files), *builder.prove(), builder.kernel)
    with sole_writer(out):
        write_site(pages, out)
    click.echo("\n".join([*remarks, f"Reported on {pages.summary} in {out / 'index.html'}"]))
