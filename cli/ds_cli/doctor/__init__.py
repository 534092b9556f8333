"""The doctor command. It only looks: it downloads, builds and changes nothing."""

import click

from ds_cli.options import current_config, json_option, source_options
from ds_cli.output import say, say_json


@click.command()
@json_option
@source_options
def doctor(as_json: bool) -> None:
    """Say what is wrong with the set-up, and how to fix it."""
    from ds_cli.doctor.examination import examine

    diagnoses = list(examine(current_config))
    is_well = all(each.status != "problem" for each in diagnoses)
    if as_json:
        say_json({"ok": is_well, "checks": diagnoses})
    else:
        for each in diagnoses:
            say(f"{each.status:8}{each.subject}: {each.message}" + f"\n{'':8}Fix: {each.fix}" * bool(each.fix))
    if not is_well:
        raise SystemExit(1)
