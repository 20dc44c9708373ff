"""Which row each drop became, for a CRM to merge by."""

from workbench.export.job import Columns, FinishedJob


def id_map(job: FinishedJob) -> Columns:
    drop, select = job.drops
    order = drop.argsort()
    drop, select = drop[order], select[order]
    return [
        ("source", job.sources(drop)),
        ("ref", job.refs(drop)),
        ("surviving_source", job.sources(select)),
        ("surviving_ref", job.refs(select)),
    ]
