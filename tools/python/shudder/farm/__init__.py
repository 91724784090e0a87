"""Bakes recordings in shards, on Dask. `python -m shudder.farm --help` gives the command."""
from .plan import Job as Job, Options as Options, Shard as Shard, plan as plan  # noqa: F401
from .run import bake as bake, connect as connect  # noqa: F401
from .shards import join as join  # noqa: F401
