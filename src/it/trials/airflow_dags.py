"""One DAG for each way of ending, in each deploy mode. BashOperator stands in for the Spark provider."""

import os
from datetime import datetime

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

PROGRAMS = {
    "success": 'dev.spindle.examples.WordCount "$EXAMPLES" text "counts-$MODE"',
    "failure": 'com.example.Ends "$PROGRAMS" throw',
    "kill": 'com.example.Waits "$PROGRAMS" "$SIGNALS"',
}

SUBMIT = (
    'spark-submit --master yarn --deploy-mode "$MODE" --name "$NAME" --num-executors 1'
    " --executor-memory 512m --driver-memory 512m --class "
)

# Airflow ends a task with SIGTERM, which leaves a driver in cluster mode running.
KILL_IN_YARN = """
set -o pipefail
log=$(mktemp)
trap 'rm "$log"' EXIT
trap 'spark-submit --kill "$(grep -om1 "application_[0-9_]*" "$log")" >/dev/null 2>&1' TERM
{submit} 2>&1 | tee "$log"
"""

for mode in ("client", "cluster"):
    for ending, program in PROGRAMS.items():
        name = f"{ending}_{mode}"
        submit = SUBMIT + program
        with DAG(name, start_date=datetime(2027, 1, 1), schedule=None):
            BashOperator(
                task_id="submit",
                bash_command=f"exec {submit}" if mode == "client" else KILL_IN_YARN.format(submit=submit),
                env={**os.environ, "MODE": mode, "NAME": name},
            )
