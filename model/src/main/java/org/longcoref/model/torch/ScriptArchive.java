package org.longcoref.model.torch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.IOUtils;
import org.longcoref.bytes.Resources;

/**
 * Packs TorchScript source as the archive that PyTorch loads, which is a zip of source text and a
 * pickle. The sources' methods and attributes become those of one module.
 */
final class ScriptArchive {
  private static final Pattern ATTRIBUTE = Pattern.compile("^(\\w+) : ", Pattern.MULTILINE);

  private ScriptArchive() {}

  static byte[] of(List<URL> sources) throws IOException {
    StringBuilder body = new StringBuilder("training : bool\n");
    body.append(Resources.text(ScriptArchive.class, "weights.torchscript")).append('\n');
    for (URL source : sources) {
      body.append(IOUtils.toString(source, StandardCharsets.UTF_8)).append('\n');
    }
    // An object of the class, whose state sets every attribute to None until a method assigns it.
    StringBuilder pickle = new StringBuilder("\u0080\u0002c__torch__\nNetwork\n)\u0081}(");
    ATTRIBUTE
        .matcher(body)
        .results()
        .forEach(
            found ->
                pickle
                    .append('X')
                    .append((char) found.group(1).length())
                    .append("\0\0\0")
                    .append(found.group(1))
                    .append('N'));
    pickle.append("ub.");

    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(archive)) {
      put(
          zip,
          "code/__torch__.py",
          "class Network(Module):\n  __parameters__ = []\n  __buffers__ = []\n"
              + body.toString().indent(2));
      put(zip, "data.pkl", pickle.toString());
      put(zip, "constants.pkl", "\u0080\u0002).");
      put(zip, "version", "10\n");
    }
    return archive.toByteArray();
  }

  private static void put(ZipOutputStream zip, String name, String bytes) throws IOException {
    zip.putNextEntry(new ZipEntry("network/" + name));
    zip.write(bytes.getBytes(StandardCharsets.ISO_8859_1));
  }
}
