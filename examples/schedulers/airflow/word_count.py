"""Counts words on YARN every day.

Nothing here is particular to Spindle. The workers need SPINDLE_HOME/spark/bin first on their PATH,
and HADOOP_CONF_DIR; the connection spark_default needs the host "yarn".
"""

from datetime import datetime

from airflow.providers.apache.spark.operators.spark_submit import SparkSubmitOperator
from airflow.sdk import DAG

with DAG("word_count", start_date=datetime(2027, 1, 1), schedule="@daily", catchup=False):
    SparkSubmitOperator(
        task_id="count",
        name="word count {{ ds }}",
        application="/opt/spindle/examples/spindle-examples.jar",
        java_class="dev.spindle.examples.WordCount",
        application_args=["hdfs:///data/text/{{ ds }}", "hdfs:///data/counts/{{ ds }}"],
        # Only with this argument does Airflow note the application's id, and kill it with the task.
        deploy_mode="cluster",
        num_executors=2,
        executor_memory="2g",
    )
