"""Adds entities to a DataFrame in a Spark ML pipeline, which it first saves and loads.

jar=spark-job/target/longcoref.jar
spark-submit --jars $jar --py-files $jar examples/pipeline.py [MODEL]
"""

import sys
import tempfile

from org.longcoref.udf import CorefTransformer
from pyspark.ml import Pipeline, PipelineModel
from pyspark.sql import SparkSession

LETTER = (
    "Marta wrote to her brother Tom on Sunday. She asked him to mend the gate before winter. "
    "Tom promised that he would, but the neighbours knew him better than she did."
)


def main() -> None:
    spark = SparkSession.builder.appName("longcoref example").getOrCreate()
    spark.sparkContext.setLogLevel("WARN")
    posts = spark.createDataFrame(
        [("letter", LETTER), ("blank", None)], "id string, body string"
    )

    coref = CorefTransformer(inputCol="body", outputCol="clusters", cache="dual:10+10")
    if len(sys.argv) > 1:
        coref.setParams(model=sys.argv[1])

    # On a cluster, save to a file system that every worker sees.
    with tempfile.TemporaryDirectory() as folder:
        Pipeline(stages=[coref]).fit(posts).save(f"file://{folder}/pipeline")
        pipeline = PipelineModel.load(f"file://{folder}/pipeline")
    print("cache after loading:", pipeline.stages[0].getOrDefault("cache"))

    for post in pipeline.transform(posts).collect():
        if post.clusters is None:
            print(f"{post.id}: no text")
        for entity in post.clusters or []:
            print(
                f"{post.id}: {entity.name} <- {[mention.text for mention in entity.mentions]}"
            )
    spark.stop()


if __name__ == "__main__":
    main()
