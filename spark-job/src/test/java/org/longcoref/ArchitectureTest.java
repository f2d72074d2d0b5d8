package org.longcoref;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> MODULES = List.of("spark-job", "udf", "model", "core");
  private static final Pattern ROW = Pattern.compile("\\| `([a-z.]+)` \\| (.+) \\|");
  private static final String ROOT = "org.longcoref";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              MODULES.stream()
                  .map(module -> Corpora.root().resolve(module + "/target/classes"))
                  .toList());

  @Test
  void noPackagesFormACycle() {
    slices().matching("org.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void noPackageLiesInTwoModules() {
    Map<String, Set<String>> modules = new TreeMap<>();
    for (JavaClass type : PRODUCT) {
      String module =
          type.getSource().orElseThrow().getUri().getPath().replaceFirst("/target/classes/.*", "");
      modules.computeIfAbsent(type.getPackageName(), name -> new TreeSet<>()).add(module);
    }
    assertThat(modules)
        .isNotEmpty()
        .allSatisfy((name, found) -> assertThat(found).as(name).hasSize(1));
  }

  @Test
  void theManualGivesEachPackageAJobAndEachUsesOnlyThoseBelowIt() throws IOException {
    List<String> downhill =
        Files.readAllLines(Corpora.root().resolve("docs/development.md")).stream()
            .dropWhile(line -> !line.equals("## Packages"))
            .takeWhile(line -> !line.equals("## Tests and checks"))
            .map(ROW::matcher)
            .filter(Matcher::find)
            .map(row -> row.group(1).equals(ROOT) ? ROOT : ROOT + "." + row.group(1))
            .toList();

    assertThat(PRODUCT.stream().map(JavaClass::getPackageName).distinct())
        .containsExactlyInAnyOrderElementsOf(downhill);
    assertThat(PRODUCT.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .filteredOn(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
        .filteredOn(
            use ->
                downhill.indexOf(use.getTargetClass().getPackageName())
                    < downhill.indexOf(use.getOriginClass().getPackageName()))
        .isEmpty();
  }
}
