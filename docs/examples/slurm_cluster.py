"""Run a study on Slurm workers. Needs `pip install dask-jobqueue`.

Usage: python slurm_cluster.py STUDY.yaml HOST [OPTIONS FOR `dask worker`]

HOST is this machine's address on the cluster's private network, where the scheduler listens.
"""

import sys

from dask_jobqueue import SLURMCluster

import emojikit

study, host, *worker_options = sys.argv[1:]
scheduler_options = {"host": host, "dashboard": False, "dashboard_address": "127.0.0.1:0"}
with SLURMCluster(
    cores=2,
    processes=2,
    memory="8GB",
    walltime="8:00:00",
    scheduler_options=scheduler_options,
    worker_extra_args=["--no-dashboard", "--dashboard-address", "127.0.0.1:0", *worker_options],
) as cluster:
    cluster.scale(jobs=10)
    print(emojikit.run(study, scheduler=cluster.scheduler_address))
