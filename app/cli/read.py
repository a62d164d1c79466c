"""`craft read`."""

from app.cli import batch, options, terminal


def read(
    caption: options.Caption = None,
    file: options.CaptionFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Show what the reader understands of a caption."""
    captions = batch.captions(caption, file)

    from app.cli.reports import reading_report
    from app.cli.summaries import reading_summary
    from core.language.encoder import TextEncoder
    from core.language.reader import Reader

    with terminal.working() as progress:
        reader = Reader(TextEncoder.load(progress))
        for done, each in enumerate(captions):
            progress("Reading", done, len(captions))
            report = reading_report(each.reading(reader.read))
            for warning in report["warnings"]:
                each.warn(warning)
            terminal.show(report, reading_summary(report), as_json=as_json)
