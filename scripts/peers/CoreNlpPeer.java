import edu.stanford.nlp.coref.CorefCoreAnnotations.CorefChainAnnotation;
import edu.stanford.nlp.coref.data.CorefChain;
import edu.stanford.nlp.ling.CoreAnnotations.SentencesAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.TokenBeginAnnotation;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import edu.stanford.nlp.util.CoreMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * CoreNLP's neural coreference, for benchmark.py. The arguments are "text" or "words", and a file
 * with a document on each line, in which a tab stands for a line break. "words" takes each line as
 * a sentence, already split at spaces. It prints the seconds taken and each document's clusters.
 */
class CoreNlpPeer {
  public static void main(String[] args) throws IOException {
    Properties settings = new Properties();
    settings.setProperty("annotators", "tokenize,pos,lemma,ner,parse,coref");
    // The shift-reduce parser is many times quicker than the default.
    settings.setProperty("parse.model", "edu/stanford/nlp/models/srparser/englishSR.ser.gz");
    settings.setProperty("coref.algorithm", "neural");
    // Coreference needs neither fine-grained types nor dates, and is quicker without them.
    settings.setProperty("ner.applyFineGrained", "false");
    settings.setProperty("ner.useSUTime", "false");
    if (args[0].equals("words")) {
      settings.setProperty("tokenize.whitespace", "true");
      settings.setProperty("ssplit.eolonly", "true");
    }
    StanfordCoreNLP pipeline = new StanfordCoreNLP(settings);
    resolve(pipeline, "Ada said that she was ready .");

    List<String> documents = Files.readAllLines(Path.of(args[1]));
    long began = System.nanoTime();
    var clusters =
        documents.parallelStream()
            .map(line -> resolve(pipeline, line.replace('\t', '\n')))
            .toList();
    double seconds = (System.nanoTime() - began) / 1e9;
    System.out.println("{\"seconds\": " + seconds + ", \"clusters\": " + clusters + "}");
  }

  private static List<List<List<Integer>>> resolve(StanfordCoreNLP pipeline, String text) {
    Annotation document = new Annotation(text);
    pipeline.annotate(document);
    List<CoreMap> sentences = document.get(SentencesAnnotation.class);
    List<List<List<Integer>>> clusters = new ArrayList<>();
    for (CorefChain chain : document.get(CorefChainAnnotation.class).values()) {
      List<List<Integer>> spans = new ArrayList<>();
      for (CorefChain.CorefMention mention : chain.getMentionsInTextualOrder()) {
        // CoreNLP counts sentences and their words from 1, and leaves a mention's end out.
        int before = sentences.get(mention.sentNum - 1).get(TokenBeginAnnotation.class);
        spans.add(List.of(before + mention.startIndex - 1, before + mention.endIndex - 2));
      }
      clusters.add(spans);
    }
    return clusters;
  }
}
