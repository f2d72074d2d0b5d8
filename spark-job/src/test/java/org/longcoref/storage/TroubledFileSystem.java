package org.longcoref.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Local files under the scheme "troubled", where a test can step in before each operation. As on an
 * object store, no folder can be renamed; as on HDFS, no rename replaces a file.
 */
public final class TroubledFileSystem extends RawLocalFileSystem {
  /** Told of each operation, as "create PATH", "write PATH", "rename TARGET" and so on. */
  public interface Trouble {
    void before(String operation) throws IOException;
  }

  public static final Trouble NONE = operation -> {};
  public static volatile Trouble trouble = NONE;

  /** Any is taken, and none is contacted. */
  private String authority;

  public static String uri(java.nio.file.Path local) {
    return "troubled:" + local;
  }

  @Override
  public String getScheme() {
    return "troubled";
  }

  @Override
  public void initialize(URI name, Configuration hadoop) throws IOException {
    super.initialize(name, hadoop);
    authority = name.getAuthority();
  }

  @Override
  public URI getUri() {
    return URI.create("troubled://" + Objects.toString(authority, "") + "/");
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    trouble.before("open " + file);
    return super.open(file, bufferSize);
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    trouble.before("list " + folder);
    return super.listStatus(folder);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    trouble.before("rename " + to);
    return !getFileStatus(from).isDirectory() && !exists(to) && super.rename(from, to);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    trouble.before("delete " + path);
    return super.delete(path, recursive);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {
    // Hadoop would start a chmod process for each file.
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path file, boolean append, FsPermission permission) throws IOException {
    trouble.before("create " + file);
    OutputStream out = super.createOutputStreamWithMode(file, append, permission);
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      /** Trouble comes halfway, and so leaves a torn file. */
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length / 2);
        trouble.before("write " + file);
        out.write(bytes, offset + length / 2, length - length / 2);
      }

      @Override
      public void close() throws IOException {
        out.close();
      }
    };
  }
}
