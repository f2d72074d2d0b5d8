"""longcoref's Transformer for PySpark.

The module has the Java package's name, because that is how PySpark finds the Python class of a
saved pipeline's stage. It travels in the jar: pass that to both --jars and --py-files.
"""

from __future__ import annotations

from typing import Any

from pyspark.ml.param import Param, Params, TypeConverters
from pyspark.ml.param.shared import HasInputCol, HasOutputCol
from pyspark.ml.util import JavaMLReadable, JavaMLWritable
from pyspark.ml.wrapper import JavaTransformer


def _param(name: str, doc: str, converter: Any = TypeConverters.toString) -> Param[Any]:
    return Param(Params._dummy(), name, doc, converter)


class CorefTransformer(
    JavaTransformer,
    HasInputCol,
    HasOutputCol,
    JavaMLReadable["CorefTransformer"],
    JavaMLWritable,
):
    """Adds a column of entities to a DataFrame with a column of text.

    >>> CorefTransformer(inputCol="body", outputCol="clusters").transform(reviews)

    A setting that is left out has the Java class's default.
    """

    quotationsCol = _param("quotationsCol", "a column of quotations to add")
    speakersCol = _param("speakersCol", "the column that says who speaks")
    resolvedCol = _param("resolvedCol", "a column of rewritten text to add")
    editsCol = _param(
        "editsCol", "a column to add, of the changes that rewrite the text"
    )
    minConfidence = _param(
        "minConfidence",
        "the least confidence of a link that is rewritten",
        TypeConverters.toFloat,
    )
    keepQuotations = _param(
        "keepQuotations",
        "whether rewriting leaves quotations as spoken",
        TypeConverters.toBoolean,
    )
    oncePerParagraph = _param(
        "oncePerParagraph",
        "whether only an entity's first pronoun in a paragraph is rewritten",
        TypeConverters.toBoolean,
    )
    nameSpeakers = _param(
        "nameSpeakers",
        "whether I and you in a transcript are rewritten",
        TypeConverters.toBoolean,
    )
    errorCol = _param(
        "errorCol", "a column to add, which says why a text was not resolved"
    )
    model = _param("model", "a bundled model, a folder on the driver or a Hadoop URI")
    cache = _param("cache", "the entity cache, such as dual:25+25")
    cast = _param("cast", "a CSV file of characters and their aliases")
    recall = _param(
        "recall", "whether names bring evicted entities back", TypeConverters.toBoolean
    )
    candidates = _param(
        "candidates", "mention candidates to keep per word", TypeConverters.toFloat
    )
    device = _param("device", "auto, cpu or gpu")
    precision = _param("precision", "auto, fp32, fp16, bf16 or int8")

    def __init__(self, **settings: Any) -> None:
        super().__init__()
        try:
            self._java_obj = self._new_java_obj(
                "org.longcoref.udf.CorefTransformer", self.uid
            )
        except TypeError as absent:
            raise RuntimeError(
                "The JVM lacks longcoref. Pass its jar to --jars too."
            ) from absent
        self._setDefault(inputCol="text", outputCol="clusters")
        self._transfer_params_from_java()
        self.setParams(**settings)

    def setParams(self, **settings: Any) -> CorefTransformer:
        """Sets any of the parameters by name; explainParams() lists them."""
        names = [param.name for param in self.params]
        for name in settings:
            if name not in names:
                raise TypeError(
                    f"There is no parameter {name!r}. Give one of: {', '.join(names)}."
                )
        return self._set(**settings)

    def setInputCol(self, name: str) -> CorefTransformer:
        return self._set(inputCol=name)

    def setOutputCol(self, name: str) -> CorefTransformer:
        return self._set(outputCol=name)

    def setErrorCol(self, name: str) -> CorefTransformer:
        return self._set(errorCol=name)

    def setQuotationsCol(self, name: str) -> CorefTransformer:
        return self._set(quotationsCol=name)

    def setSpeakersCol(self, name: str) -> CorefTransformer:
        return self._set(speakersCol=name)

    def setResolvedCol(self, name: str) -> CorefTransformer:
        return self._set(resolvedCol=name)

    def setEditsCol(self, name: str) -> CorefTransformer:
        return self._set(editsCol=name)
