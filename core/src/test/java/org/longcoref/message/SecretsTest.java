package org.longcoref.message;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ftp://ann:secret@127.0.0.1/c/a@b.txt is new|ftp://ann:***@127.0.0.1/c/a@b.txt is new",
        "ftp://ann:p@ss:w@host:21/c|ftp://ann:***@host:21/c",
        "s3a://KEY:se/cr et@bucket/a|s3a://KEY:***@bucket/a",
        "https://token@host/a and ftp://a:b@c|https://***@host/a and ftp://a:***@c",
        "https://host/a.txt?sv=1&sig=abc cannot be listed|https://host/a.txt?*** cannot be listed",
        "hdfs://host:8020/mail/ann@example.org|hdfs://host:8020/mail/ann@example.org",
        "abfs://container@account.example/a|abfs://container@account.example/a",
        "hdfs://host/what?.txt|hdfs://host/what?.txt"
      })
  void onlyTheCredentialsOfAUrlAreHidden(String text, String shown) {
    assertThat(Secrets.hide(text)).isEqualTo(shown);
  }
}
