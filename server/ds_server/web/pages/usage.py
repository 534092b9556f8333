"""What agents asked for, what they used, and what they did not find."""

import gc

from ds_server.usage.database import UnreadableRecord
from ds_server.usage.report import DEFAULT_DAYS, usage_report
from ds_server.web.charts import columns
from ds_server.web.rendering import View, problem
from ds_server.web.visit import Visit

_PERIODS = (7, DEFAULT_DAYS, 90)
_ROWS = 12
_NAMES = 80


def page(visit: Visit) -> View:
    days = next((days for days in _PERIODS if str(days) == visit.get("days")), DEFAULT_DAYS)
    is_unscoped = visit.request.state.projects is None
    # A full record is a million objects with no cycle, and each search for one would stop every tool call.
    gc.disable()
    try:
        report = usage_report(visit.backend.config(), visit.index, visit.project_name, days, is_unscoped=is_unscoped)
    except UnreadableRecord as error:
        return problem("The usage record cannot be read", str(error), 503)
    finally:
        gc.enable()
    lists = ("gaps", "other_gaps", "invented", "most_used", "recent", "latency")
    return View(
        "usage.html",
        {
            "report": report,
            "periods": _PERIODS,
            "days": days,
            "indexed": {project.key: project.by_name for project in visit.index.projects},
            "calls": columns([max(day.calls, day.gaps) for day in report.per_day]),
            "never_used": visit.slice(report.never_used, _NAMES, "never_used"),
            **{name: visit.slice(getattr(report, name), _ROWS, name) for name in lists},
        },
    )
