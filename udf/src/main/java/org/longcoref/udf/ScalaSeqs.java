package org.longcoref.udf;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/**
 * Calls Spark's methods that take or give a Seq. That is another type in Spark 4, so one jar can
 * link them only by name.
 */
public final class ScalaSeqs {
  private ScalaSeqs() {}

  /** What a method with no parameters gives. */
  @SuppressWarnings("unchecked")
  public static <T> List<T> from(Object owner, String method) {
    return JavaConverters.seqAsJavaList((Seq<T>) call(owner, method));
  }

  /** An argument for {@link #call}. */
  public static Object of(List<?> items) {
    return JavaConverters.asScalaBuffer(items).toList();
  }

  public static Object call(Object owner, String method, Object... arguments) {
    try {
      return MethodUtils.invokeMethod(owner, method, arguments);
    } catch (InvocationTargetException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Spark has no " + method + ". Use Spark 3.5 or 4.0.", e);
    }
  }
}
