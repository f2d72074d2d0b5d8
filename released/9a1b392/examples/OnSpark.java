import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.longcoref.udf.CorefTransformer;

/** The Transformer of docs/library.md, and a setter for each of its parameters. */
public class OnSpark implements UnaryOperator<Dataset<Row>> {
  @Override
  public Dataset<Row> apply(Dataset<Row> reviews) {
    Dataset<Row> resolved =
        new CorefTransformer().setInputCol("body").setOutputCol("clusters").transform(reviews);
    return new CorefTransformer()
        .setInputCol("body")
        .setOutputCol("more")
        .setModel("literary")
        .setCache("dual:25+25")
        .setRecall(true)
        .setCandidates(0.4)
        .setDevice("cpu")
        .setPrecision("auto")
        .transform(resolved);
  }
}
